//! A server and a client, as written for the release. They only have to compile.

use old_wire::{
    modern::{
        Scalars,
        grpc::{
            counter_client::CounterClient,
            counter_server::{Counter, CounterServer},
        },
    },
    runtime::well_known::Empty,
};
use tonic::{
    Request, Response, Status, Streaming,
    codegen::tokio_stream,
    transport::{Channel, Server, server::Router},
};

type Reply<T> = Result<Response<T>, Status>;

struct Echo;

#[tonic::async_trait]
impl Counter for Echo {
    type DownloadStream = tokio_stream::Once<Result<Scalars, Status>>;
    type ConnectStream = Streaming<Scalars>;

    async fn once(&self, _: Request<Scalars>) -> Reply<Empty> {
        Ok(Response::new(Empty::default()))
    }

    async fn upload(&self, request: Request<Streaming<Scalars>>) -> Reply<Scalars> {
        Ok(Response::new(request.into_inner().message().await?.unwrap_or_default()))
    }

    async fn download(&self, request: Request<Scalars>) -> Reply<Self::DownloadStream> {
        Ok(Response::new(tokio_stream::once(Ok(request.into_inner()))))
    }

    async fn connect_call(&self, request: Request<Streaming<Scalars>>) -> Reply<Self::ConnectStream> {
        Ok(Response::new(request.into_inner()))
    }
}

pub fn server() -> Router {
    Server::builder().add_service(CounterServer::new(Echo))
}

pub async fn call(channel: Channel) -> Result<(), Status> {
    let mut client = CounterClient::new(channel);
    let _: Response<Empty> = client.once(Scalars::default()).await?;
    let _: Response<Scalars> = client.upload(tokio_stream::once(Scalars::default())).await?;
    let _: Response<Streaming<Scalars>> = client.download(Scalars::default()).await?;
    let _: Response<Streaming<Scalars>> = client.connect_call(tokio_stream::once(Scalars::default())).await?;
    Ok(())
}
