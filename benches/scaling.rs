//! What ten times the rows, points, lines or turns cost, in time and in peak heap.

use std::time::Instant;

use cardwright::conversation::{Conversation, Transcript};
use cardwright::{Engine, Options};
use peak_alloc::PeakAlloc;
use serde_json::{Value, json};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const ROUNDS: usize = 9;

fn card(block: Value) -> String {
    json!({ "blocks": [block] }).to_string()
}

fn rows(count: usize) -> String {
    let rows: Vec<_> = (0..count).map(|row| json!([format!("service-{row}"), "eu-west", row * 17, "ok"])).collect();
    card(json!({ "type": "table", "columns": ["Service", "Region", "p95", "Status"], "rows": rows }))
}

fn points(count: usize) -> String {
    card(json!({ "type": "sparkline", "values": (0..count).map(|point| point * 37 % 101).collect::<Vec<_>>() }))
}

fn lines(count: usize) -> String {
    let code: String = (0..count).map(|line| format!("let total_{line} = rows.len() * {line}; // sum\n")).collect();
    card(json!({ "type": "code", "language": "rust", "code": code }))
}

/// The sample's first turn has a card in each placement.
fn turns(count: usize) -> String {
    let sample: Vec<Value> = serde_json::from_str(include_str!("../templates/playground/conversation.json")).unwrap();
    let length = sample.iter().rposition(|message| message["role"] == "user").unwrap();
    sample[..length].iter().map(|message| format!("{message}\n")).collect::<String>().repeat(count)
}

fn render(payload: &str) -> usize {
    let rendered = Engine::default().render(payload, &Options::default()).unwrap();
    assert_eq!(rendered.report().notes, [], "a fallback would be timed");
    rendered.fragment().len()
}

fn replay(transcript: &str) -> usize {
    let transcript = Transcript::read(transcript).unwrap();
    let conversation = Conversation::replay(&Engine::default(), &Options::default(), &transcript);
    serde_json::to_vec(&conversation.view()).unwrap().len()
}

/// The median milliseconds and the peak MiB of heap.
fn measure(work: fn(&str) -> usize, input: &str) -> (f64, f64) {
    work(input);
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let mut times = [0.0; ROUNDS].map(|_| {
        let start = Instant::now();
        std::hint::black_box(work(input));
        start.elapsed().as_secs_f64() * 1e3
    });
    times.sort_by(f64::total_cmp);
    (times[ROUNDS / 2], (HEAP.peak_usage() - before) as f64 / f64::from(1 << 20))
}

fn report(name: &str, size: usize, input: fn(usize) -> String, work: fn(&str) -> usize) {
    let [(time, heap), (long_time, long_heap)] = [size, size * 10].map(|size| measure(work, &input(size)));
    println!(
        "| {size} to {} {name} | {time:.2} to {long_time:.2} | {:.1} | {heap:.2} to {long_heap:.2} | {:.1} |",
        size * 10,
        long_time / time,
        long_heap / heap
    );
}

fn main() {
    println!("| Input | Time, ms | Ratio | Peak heap, MiB | Ratio |\n|---|--:|--:|--:|--:|");
    report("rows", 200, rows, render);
    report("points", 500, points, render);
    report("lines", 100, lines, render);
    report("turns", 400, turns, replay);
}
