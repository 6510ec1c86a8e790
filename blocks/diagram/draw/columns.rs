//! Spaces the participants of a sequence for what stands between them.

use super::figure::Figure;
use super::geometry::X;
use super::sequence::{BAR, CLEARANCE, Content, FRAME_PADDING, LOOP_REACH};
use super::text::Text;
use crate::blocks::diagram::model::{Edge, NotePlace, Sequence, Step};

const HEAD_GAP: f64 = 20.0;

/// Where each lifeline stands: as near to the last as all that lies between them allows.
pub(super) fn columns(sequence: &Sequence, heads: &[Figure], contents: &[Content], teams: &[Text]) -> Vec<f64> {
    // Each need is a distance from one column to a later one.
    let mut needs: Vec<(usize, usize, f64)> = Vec::new();
    let mut half_widths: Vec<_> = heads.iter().map(|head| head.size[X] / 2.0).collect();
    for ((_, members), name) in sequence.teams.iter().zip(teams) {
        for &outer in [members.start(), members.end()] {
            half_widths[outer] = half_widths[outer].max(name.size[X] / 2.0) + FRAME_PADDING / 2.0;
        }
    }
    needs.extend(half_widths.windows(2).enumerate().map(|(left, pair)| (left, left + 1, pair[0] + pair[1] + HEAD_GAP)));
    for (index, (step, content)) in sequence.steps.iter().zip(contents).enumerate() {
        match (step, content) {
            (Step::Message(Edge { from, to, .. }), Content::Label(label)) if from == to => {
                needs.push((*from, from + 1, label.size[X] + LOOP_REACH + 2.0 * CLEARANCE + BAR));
            }
            (Step::Message(Edge { from, to, .. }), Content::Label(label)) => {
                let head = if sequence.participants[*to].created == Some(index) { half_widths[*to] } else { 0.0 };
                needs.push((*from.min(to), *from.max(to), label.size[X] + 2.0 * CLEARANCE + head));
            }
            (Step::Note(place, _), Content::Note(note)) => {
                let width = note.size[X];
                let (column, left, right) = match *place {
                    NotePlace::LeftOf(column) => (column, width + CLEARANCE, 0.0),
                    NotePlace::RightOf(column) => (column, 0.0, width + CLEARANCE),
                    NotePlace::Over(first, last) if first == last => (first, width / 2.0, width / 2.0),
                    NotePlace::Over(first, last) => {
                        needs.push((first, last, width - 2.0 * CLEARANCE));
                        continue;
                    }
                };
                needs.extend(column.checked_sub(1).map(|before| (before, column, left + CLEARANCE)));
                needs.push((column, column + 1, right + CLEARANCE));
            }
            _ => {}
        }
    }
    needs.retain(|&(_, last, _)| last < heads.len());
    needs.sort_by_key(|&(first, last, _)| last - first);
    let mut gaps = vec![0.0; heads.len()];
    for (first, last, distance) in needs {
        let between = &mut gaps[first + 1..=last];
        let share = ((distance - between.iter().sum::<f64>()) / between.len() as f64).max(0.0).ceil();
        between.iter_mut().for_each(|gap| *gap += share);
    }
    let mut x = 0.0;
    gaps.into_iter()
        .map(|gap| {
            x += gap;
            x
        })
        .collect()
}
