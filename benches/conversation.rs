//! How a replay grows with its transcript: 4,000 turns should cost at most 12 times what 400 do.

use cardwright::conversation::{Conversation, Transcript};
use cardwright::{Engine, Options};
use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use serde_json::Value;

/// The sample's first turn has a card in each placement.
fn transcript(turns: u64) -> String {
    let sample: Vec<Value> =
        serde_json::from_str(include_str!("../templates/playground/conversation.json")).expect("a list");
    let length = sample.iter().rposition(|message| message["role"] == "user").expect("two turns");
    sample[..length].iter().map(|message| format!("{message}\n")).collect::<String>().repeat(turns as usize)
}

fn replay(criterion: &mut Criterion) {
    let engine = Engine::default();
    let mut group = criterion.benchmark_group("replay");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for turns in [400, 4000] {
        group.throughput(Throughput::Elements(turns));
        group.bench_with_input(BenchmarkId::from_parameter(turns), &transcript(turns), |bencher, text| {
            bencher.iter(|| {
                let transcript = Transcript::read(text).expect("a transcript");
                serde_json::to_vec(&Conversation::replay(&engine, &Options::default(), &transcript).view())
            });
        });
    }
    group.finish();
}

criterion_group!(benches, replay);
criterion_main!(benches);
