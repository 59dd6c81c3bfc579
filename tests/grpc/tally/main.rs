//! With no argument, serves `Tally` on loopback and prints the address. With an address, calls it.

use std::{env, error::Error, pin::Pin};

use check_tally::{
    runtime::well_known::{Empty, Timestamp},
    v1::{
        Amount, Receipt,
        grpc::{
            tally_client::TallyClient,
            tally_server::{Tally, TallyServer},
        },
    },
};
use tonic::{
    Code, Request, Response, Status, Streaming,
    codegen::tokio_stream::{self, Stream, StreamExt},
    transport::{Server, server::TcpIncoming},
};

type Reply<T> = Result<Response<T>, Status>;
type Amounts = Pin<Box<dyn Stream<Item = Result<Amount, Status>> + Send>>;

fn amount(value: i64) -> Amount {
    Amount { value, ..Default::default() }
}

struct Adder;

#[tonic::async_trait]
impl Tally for Adder {
    type count_toStream = Amounts;
    type LoopStream = Amounts;

    async fn double(&self, request: Request<Amount>) -> Reply<Amount> {
        let doubled = request.get_ref().value.checked_mul(2).ok_or_else(|| Status::out_of_range("too large"))?;
        Ok(Response::new(amount(doubled)))
    }

    async fn sum(&self, request: Request<Streaming<Amount>>) -> Reply<Amount> {
        Ok(Response::new(amount(values(request.into_inner()).await?.iter().sum())))
    }

    async fn count_to(&self, request: Request<Amount>) -> Reply<Amounts> {
        Ok(Response::new(Box::pin(tokio_stream::iter((1..=request.get_ref().value).map(amount).map(Ok)))))
    }

    async fn r#loop(&self, request: Request<Streaming<Amount>>) -> Reply<Amounts> {
        let mut sum = 0;
        Ok(Response::new(Box::pin(request.into_inner().map(move |next| {
            sum += next?.value;
            Ok(amount(sum))
        }))))
    }

    async fn connect_call(&self, _: Request<Empty>) -> Reply<Timestamp> {
        Ok(Response::new(Timestamp::new(86_400, 1)))
    }

    async fn close(&self, request: Request<Receipt>) -> Reply<Receipt> {
        Ok(Response::new(request.into_inner()))
    }
}

async fn values(stream: Streaming<Amount>) -> Result<Vec<i64>, Status> {
    stream.map(|next| next.map(|amount| amount.value)).collect().await
}

async fn call(address: &str) -> Result<(), Box<dyn Error>> {
    let mut client = TallyClient::connect(format!("http://{address}")).await?;
    let amounts = || tokio_stream::iter([5, -7, 1].map(amount));
    assert_eq!(client.double(amount(-21)).await?.into_inner(), amount(-42));
    assert_eq!(client.double(amount(i64::MAX)).await.unwrap_err().code(), Code::OutOfRange);
    assert_eq!(client.sum(amounts()).await?.into_inner(), amount(-1));
    assert_eq!(values(client.count_to(amount(3)).await?.into_inner()).await?, [1, 2, 3]);
    assert_eq!(values(client.r#loop(amounts()).await?.into_inner()).await?, [5, -2, -1]);
    assert_eq!(client.connect_call(Empty::default()).await?.into_inner(), Timestamp::new(86_400, 1));
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    if let Some(address) = env::args().nth(1) {
        return call(&address).await;
    }
    let incoming = TcpIncoming::bind("127.0.0.1:0".parse()?)?;
    println!("{}", incoming.local_addr()?);
    Ok(Server::builder().serve_with_incoming(TallyServer::new(Adder), incoming).await?)
}
