//! Container queries. A container's width never depends on what it holds, so laying out the containers
//! alone, with the elements around them, tells which queries hold where.

use takumi::prelude::MeasuredNode;

use super::PictureError;
use super::css::{CONTAINER_UNIT, QUERIES_MET, Styles};
use super::tree::{Child, Element};

/// Marks every element of `card` with the queries that hold for it. `measure` lays out in CSS pixels.
pub(super) fn answer_queries(
    card: &mut Element,
    styles: &Styles,
    measure: impl Fn(&Element) -> Result<MeasuredNode, PictureError>,
) -> Result<(), PictureError> {
    let mut widths = Vec::new();
    // A query can change the width of the containers further in, so each round settles one more level.
    for _ in 0..depth(card, styles) {
        let mut count = 0;
        let Some(outline) = outline(card, styles, &widths, &mut count, "") else { break };
        let mut measured = vec![0.0; count];
        read_probes(&measure(&outline)?, &mut measured);
        if std::mem::replace(&mut widths, measured) == widths {
            break;
        }
    }
    mark(card, styles, &mut widths.into_iter(), "");
    Ok(())
}

fn is_container(element: &Element, styles: &Styles) -> bool {
    element.classes().any(|class| styles.containers.iter().any(|container| container == class))
}

fn depth(element: &Element, styles: &Styles) -> usize {
    usize::from(is_container(element, styles)) + element.elements().map(|it| depth(it, styles)).max().unwrap_or(0)
}

fn queries_met(width: f32, styles: &Styles) -> String {
    let met = styles.queries.iter().enumerate().filter(|(_, widths)| widths.contains(&width));
    met.map(|(query, _)| query.to_string()).collect::<Vec<_>>().join(" ")
}

/// A copy of `element` with only its containers, each of which holds a probe: a box with its number.
fn outline(element: &Element, styles: &Styles, widths: &[f32], count: &mut usize, met: &str) -> Option<Element> {
    let mut children = Vec::new();
    let mut met_inside = None;
    if is_container(element, styles) {
        let probe =
            Element { name: "div".into(), children: vec![Child::Text(count.to_string())], ..Element::default() };
        children.push(Child::Element(probe));
        met_inside = widths.get(*count).map(|width| queries_met(*width, styles));
        *count += 1;
    }
    let met_inside = met_inside.as_deref().unwrap_or(met);
    children
        .extend(element.elements().filter_map(|it| outline(it, styles, widths, count, met_inside)).map(Child::Element));
    (!children.is_empty()).then(|| {
        let mut copy = Element { name: element.name.clone(), attributes: element.attributes.clone(), children };
        copy.set(QUERIES_MET, met);
        copy
    })
}

fn read_probes(node: &MeasuredNode, widths: &mut [f32]) {
    let number: String = node.runs.iter().map(|run| run.text.as_str()).collect();
    if let Some(width) = number.parse().ok().and_then(|number: usize| widths.get_mut(number)) {
        *width = node.width;
    }
    node.children.iter().for_each(|child| read_probes(child, widths));
}

fn mark(element: &mut Element, styles: &Styles, widths: &mut impl Iterator<Item = f32>, met: &str) {
    element.set(QUERIES_MET, met);
    let width = is_container(element, styles).then(|| widths.next()).flatten();
    if let Some(width) = width {
        element.declare(CONTAINER_UNIT, format_args!("{}px", width / 100.0));
    }
    let met_inside = width.map(|width| queries_met(width, styles));
    element.elements_mut().for_each(|inner| mark(inner, styles, widths, met_inside.as_deref().unwrap_or(met)));
}
