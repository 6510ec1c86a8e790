//! Bytes to a typed card: read, unwrap, lay out, then admit each block.

mod admit;
mod arrival;
mod candidate;
mod envelope;
mod frame;
mod language;
pub(crate) mod layout;

use crate::diagnostics::{Dropped, Ledger, Origin, Report};
use crate::drawing::Gap;
use crate::drawing::weight::UNWEIGHED_PAYLOAD_BYTES;
use crate::engine::catalog::CARD_PARAMETER;
use crate::engine::outcome::Details;
use crate::engine::{Engine, Refusal, RefusalKind, Rendered};
use crate::reading::dataset::Sources;
use crate::reading::json::{self, MAX_PAYLOAD_BYTES};
use crate::reading::repair::{Node, Repair};
use crate::values::Options;
use crate::values::datasets::Shelf;
use crate::values::marks::Scope;
use admit::Admission;
use arrival::Arrival;
use candidate::Candidate;

/// How much work a run may do.
#[derive(PartialEq)]
enum Effort {
    Any,
    #[cfg(feature = "http")]
    Light,
    /// A light run met a costly block, and its outcome is void.
    Exceeded,
}

pub(crate) fn run(bytes: &[u8], engine: &Engine, options: &Options) -> Result<Rendered, Refusal> {
    run_on(&mut Ledger::default(), bytes, engine, options)
}

/// As [`run`], on a new ledger from which the caller can read what the card cost.
pub(crate) fn run_on(
    ledger: &mut Ledger,
    bytes: &[u8],
    engine: &Engine,
    options: &Options,
) -> Result<Rendered, Refusal> {
    run_within(&mut Effort::Any, ledger, bytes, engine, options)
}

/// As [`run`], but None unless the payload is small and has no costly block.
#[cfg(feature = "http")]
pub(crate) fn run_if_light(bytes: &[u8], engine: &Engine, options: &Options) -> Option<Result<Rendered, Refusal>> {
    const MAX_LIGHT_BYTES: usize = 4 << 10;
    let mut effort = Effort::Light;
    // A fence in a text is highlighted as code is.
    let has_fence = || bytes.windows(3).any(|three| three == b"```" || three == b"~~~");
    let outcome = (bytes.len() <= MAX_LIGHT_BYTES && !has_fence())
        .then(|| run_within(&mut effort, &mut Ledger::default(), bytes, engine, options));
    outcome.filter(|_| effort == Effort::Light)
}

fn run_within(
    effort: &mut Effort,
    ledger: &mut Ledger,
    bytes: &[u8],
    engine: &Engine,
    options: &Options,
) -> Result<Rendered, Refusal> {
    let Engine { config, registry, shelf, .. } = engine;
    let _scope = Scope::enter(config, options.literal_labels);
    let (mut payload, arrival) = read_payload(bytes, options.partial, ledger)?;
    let mut repair = Repair::new(ledger);
    let mut sources = Sources::new([Some(&options.datasets as &dyn Shelf), shelf.as_deref()], bytes.len());
    sources.are_arriving = !arrival.is_whole();
    // A host adds its datasets beside an envelope, and a model puts them inside.
    sources.take_from(&mut payload, |sent| arrival.is_unfinished(sent), &mut repair);
    if let Err(fault) = envelope::open(&mut payload, registry, &mut repair)
        && arrival.is_whole()
    {
        return Err(Refusal::new(RefusalKind::NothingToShow, fault.relative_to(&Origin::default())));
    }
    sources.take_from(&mut payload, |sent| arrival.is_unfinished(sent), &mut repair);
    let frame::Parts { mut card, stacked, content, blocks } = frame::split(payload, engine, &arrival, &mut repair);
    let place = card.place.unwrap_or_default();
    let stated_locale = language::stated(&card, options, config);
    let locale = stated_locale.or(options.host_locale).unwrap_or_default();
    sources.locale = locale;
    let mut layout = layout::Layout {
        config,
        registry,
        locale,
        place,
        stacked,
        arrival: &arrival,
        repair: &mut repair,
        sources: &mut sources,
    };
    let mut candidates = content.map(|content| layout.content(content)).unwrap_or_default();
    candidates.extend(blocks.into_iter().flat_map(|blocks| Candidate::list(blocks, registry, &mut repair)));
    let unfinished =
        candidates.iter().find(|block| arrival.is_unfinished(&block.node)).map(|block| block.node.at.clone());

    let mut admission = Admission::new(engine, place, &arrival, ledger, effort, sources);
    admission.weighs = bytes.len() > UNWEIGHED_PAYLOAD_BYTES;
    let (mut admitted, auto) = admission.card(candidates);
    let (losses, has_data) = (admission.losses, admission.sources.were_used || admission.has_expanded);
    if !arrival.is_whole() {
        admitted.add_gap(Gap::Pending);
    }
    card.blocks = admitted.blocks;

    // What an unfinished block lacks may still come.
    if let Some(at) = &unfinished {
        ledger.forget_notes_within(at);
    }
    let (notes, note_details) = ledger.take_notes();
    let report = Report { dropped: losses.iter().map(Dropped::from).collect(), notes, ..Report::default() };
    let details = Details { losses, notes: note_details };
    let is_empty = card.blocks.is_empty() && arrival.is_whole();
    if let Some(mut refusal) = verdict(&report, is_empty, options.strict || config.strict) {
        (refusal.report.dropped, refusal.report.notes, refusal.details) = (report.dropped, report.notes, details);
        return Err(refusal);
    }
    let types = card.blocks.iter().map(|block| block.block_type().to_owned()).collect();
    Ok(Rendered {
        report: Report {
            ok: true,
            blocks: Some(card.blocks.len()),
            types: Some(types),
            place: Some(place),
            auto,
            ..report
        },
        locale: stated_locale.or_else(|| language::by_script(&card, (!has_data).then_some(bytes))).unwrap_or(locale),
        card,
        body: admitted.drawings,
        details,
        engine: engine.clone(),
        theme: options.theme.unwrap_or(config.theme),
        instance: options.instance.clone(),
        literal_labels: options.literal_labels,
    })
}

fn read_payload(bytes: &[u8], partial: bool, ledger: &mut Ledger) -> Result<(Node, Arrival), Refusal> {
    if bytes.len() > MAX_PAYLOAD_BYTES {
        return Err(Refusal::too_large());
    }
    // A call in the portable form streams inside its one string.
    let growing = partial.then(|| json::growing_text(bytes, CARD_PARAMETER)).flatten();
    let root = if growing.is_some() { Origin::default().key(CARD_PARAMETER) } else { Origin::default() };
    let read = match partial {
        true => json::parse_prefix(growing.as_ref().map_or(bytes, |text| text.as_bytes()), ledger)
            .map(|prefix| (prefix.value, prefix.open.map(|open| format!("{root}{open}")))),
        false => json::decode(bytes).and_then(|text| json::parse_payload(&text, ledger)).map(|value| (value, None)),
    };
    let (value, open) = read.map_err(|error| {
        let mut refusal = Refusal::new(RefusalKind::Unreadable, &error);
        refusal.position = Some(error.position);
        refusal
    })?;
    Ok((Node::sent(value, root), Arrival(open)))
}

fn verdict(report: &Report, is_empty: bool, strict: bool) -> Option<Refusal> {
    let (kind, cause) = match report.dropped.first() {
        Some(first) if is_empty => {
            (RefusalKind::NothingToShow, format!("no block can be shown ({}: {})", first.block_type, first.reason))
        }
        None if is_empty => (RefusalKind::NothingToShow, format!("there is nothing to show; {}", envelope::NEEDED)),
        _ if !strict => return None,
        Some(first) => {
            (RefusalKind::Strict, format!("strict mode allows no loss ({}: {})", first.block_type, first.reason))
        }
        None => (RefusalKind::Strict, format!("strict mode allows no change ({})", report.notes.first()?.message)),
    };
    Some(Refusal::new(kind, cause))
}
