//! The command line.

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use clap::Parser;

use crate::{config::Config, diagnostic::Error, emit::Target, pipeline};

#[derive(Parser)]
enum Command {
    Gen {
        inputs: Vec<PathBuf>,
        #[arg(short = 'I')]
        include: Vec<PathBuf>,
        #[arg(long)]
        config: Option<PathBuf>,
        #[arg(long)]
        out: PathBuf,
        #[arg(long, value_delimiter = ',')]
        emit: Option<Vec<Target>>,
        #[arg(long)]
        ref_map: Vec<String>,
    },
}

/// Runs the `schemaweld` command with these arguments, the program's name first.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    generate(Command::parse_from(arguments)).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn generate(Command::Gen { inputs, include, config, out, emit, ref_map }: Command) -> Result<(), Error> {
    let path = config.or_else(|| inputs.is_empty().then(|| "schemas/schemaweld.toml".into()));
    let mut config = path.map_or_else(|| Ok(Config::default()), |path| Config::load(&path))?;
    config.inputs.extend(inputs);
    config.include.extend(include);
    config.emit = emit.or(config.emit);
    config.ref_map.extend(ref_map.iter().filter_map(|each| each.split_once('=')).map(|(a, b)| (a.into(), b.into())));
    let (files, warnings) = pipeline::compile(&config, &mut |_, _| {})?.emit(&config)?;
    warnings.iter().for_each(|warning| eprintln!("{warning}"));
    for (path, text) in files {
        let path = out.join(path);
        std::fs::create_dir_all(path.parent().expect("under out"))
            .and_then(|()| std::fs::write(path, text))
            .expect("writable");
    }
    Ok(())
}
