//! Compares `Quantity::canonical` with what the server makes of seeded quantities.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use fastrand::Rng;
use kube::Client;
use native_runtime::kubernetes::Quantity;
use serde_json::{Value, json};

const COUNT: usize = 5000;
const SUFFIXES: &str = "n,u,m,,k,M,G,T,P,E,Ki,Mi,Gi,Ti,Pi,Ei,e0,e3,e-3,E2,e+7,e-12,e30";

/// Writes each quantity and the server's spelling of it to `record`, for TypeScript to be checked against.
pub async fn run(client: &Client, record: &Path) -> Result<()> {
    let mut rng = Rng::with_seed(1);
    let given: Vec<String> = (0..COUNT).map(|_| random(&mut rng)).collect();
    // Unlike a request or a limit, a volume's size is not rounded to thousandths.
    let volume = |(size, at): (&String, u32)| json!({ "name": format!("v{at}"), "emptyDir": { "sizeLimit": size } });
    let volumes: Vec<Value> = given.iter().zip(0..).map(volume).collect();
    let pod = json!({ "containers": [{ "name": "main", "image": "none" }], "volumes": volumes });
    let template = json!({ "metadata": { "name": "sizes" }, "template": { "spec": pod } });
    let stored = crate::try_create(client, "/api/v1/namespaces/default/podtemplates", &template).await?;

    let mut pairs = Vec::new();
    for (index, text) in given.iter().enumerate() {
        let theirs = &stored["template"]["spec"]["volumes"][index]["emptyDir"]["sizeLimit"];
        let ours = text.parse::<Quantity>()?.canonical()?;
        ensure!(theirs == ours.as_str(), "the server spells {text} as {theirs}, and we spell it as {ours}");
        pairs.push(json!([text, theirs]));
    }
    println!("Quantity: Rust spells all {COUNT} as the server does");
    Ok(fs::write(record, Value::from(pairs).to_string())?)
}

fn random(rng: &mut Rng) -> String {
    let mut digits = |lengths: &[usize]| -> String {
        let length = lengths[rng.usize(..lengths.len())];
        (0..length).map(|_| if rng.u8(..4) == 0 { '0' } else { rng.digit(10) }).collect()
    };
    let (whole, fraction) = (digits(&[1, 1, 2, 3, 4, 6, 12, 19]), digits(&[0, 1, 2, 3, 6, 12]));
    let sign = if rng.u8(..8) == 0 { "+" } else { "" };
    let fraction = if rng.bool() { format!(".{fraction}") } else { String::new() };
    let suffix = rng.choice(SUFFIXES.split(',').collect::<Vec<_>>()).unwrap_or_default();
    let text = format!("{sign}{whole}{fraction}{suffix}");
    // Go has no decimal suffix past `E`, and so writes 1000E as 1. Such a value keeps an exponent here.
    let is_past_suffixes = !suffix.contains(|each: char| each.is_ascii_digit())
        && Quantity::from(text.as_str()).canonical().is_ok_and(|ours| ours.as_str().contains('e'));
    if is_past_suffixes { random(rng) } else { text }
}
