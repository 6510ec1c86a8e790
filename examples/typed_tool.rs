//! A tool that returns a typed card: `cargo run --example typed_tool > sizes.html`.
//!
//! File names go in as literal text, so one called `**notes**` is shown as just that.

use std::error::Error;
use std::path::Path;

use cardwright::blocks::{Stat, Stats, Table};
use cardwright::{Card, Engine, Icon, Options};

fn folder_sizes(folder: &Path) -> std::io::Result<Card> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            files.push((entry.metadata()?.len(), entry.file_name().to_string_lossy().into_owned()));
        }
    }
    files.sort_by(|a, b| b.cmp(a));

    let bytes: u64 = files.iter().map(|(size, _)| size).sum();
    let totals = Stats::new([Stat::new("Files", files.len()), Stat::new("Bytes", bytes)]);
    let mut largest = Table::new(["Largest files", "Bytes"]);
    for (size, name) in files.into_iter().take(8) {
        largest.rows.push(vec![Some(name.into()), Some(size.into())]);
    }

    let mut card = Card::new(format!("Files in {}", folder.display())).with(totals).with(largest);
    card.icon = Some(Icon::Table);
    Ok(card)
}

fn main() -> Result<(), Box<dyn Error>> {
    let card = folder_sizes(&std::env::current_dir()?)?;
    let rendered = Engine::default().render_card(&card, &Options::default())?;
    eprintln!("For the model: {}", rendered.text());
    println!("{}", rendered.page(None));
    Ok(())
}
