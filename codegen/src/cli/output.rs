//! Prints without panicking when the reader has gone, as it has after `| head`.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use crate::{diagnostic::Error, write::failure};

/// Writes a command's result to standard output, ending in one newline.
pub fn print(text: impl Display) -> Result<(), Error> {
    match write_line(io::stdout().lock(), text) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(failure("write to", Path::new("standard output"), &error).into())
        }
        _ => Ok(()),
    }
}

/// Writes a warning or an error to standard error. A failure to do so has nowhere to be told.
pub fn note(text: impl Display) {
    let _ = write_line(io::stderr().lock(), text);
}

fn write_line(mut stream: impl Write, text: impl Display) -> io::Result<()> {
    writeln!(stream, "{}", text.to_string().trim_end())?;
    stream.flush()
}
