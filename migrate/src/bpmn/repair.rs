//! Makes every vertex reachable and every loop end, with a marker wherever that took a change.

use super::graph::{END, Exit, Graph, Kind, START};
use super::notes::Note;

/// Before branches are put in sequence: what nothing leads to becomes an optional first branch.
pub(super) fn connect(graph: &mut Graph) {
    adopt_strays(graph, Kind::Fork, "");
    open_loops(graph);
}

/// Afterwards, for tangled branches that no sequence reaches.
pub(super) fn verify(graph: &mut Graph) {
    adopt_strays(graph, Kind::Choice, "Where does it start?");
    open_loops(graph);
}

/// The first title on the way from a vertex, to call it by.
fn title(graph: &Graph, vertex: usize) -> String {
    let way = std::iter::successors(Some(vertex), |each| graph.vertices[*each].targets().next());
    let mut titles = way.take(8).map(|each| &graph.vertices[each].title);
    titles.find(|title| !title.is_empty()).map_or("an unnamed part", String::as_str).into()
}

fn adopt_strays(graph: &mut Graph, kind: Kind, question: &str) {
    let (count, edges) = (graph.vertices.len(), graph.edges());
    let (sources, mut reached) = (edges.reversed(), edges.reachable(START));
    let mut exits = Vec::new();
    for stray in (0..count).filter(|each| sources.next(*each).is_empty()).chain(0..count) {
        let vertex = &graph.vertices[stray];
        if reached[stray] || vertex.notes.is_empty() {
            continue;
        }
        edges.flood(stray, &mut reached);
        let title = title(graph, stray);
        let doubt = format!("nothing leads to “{title}”; say when it happens");
        let note = Note::unresolved(vertex.place.clone(), doubt);
        graph.vertices[stray].notes.push(note);
        exits.push(Exit::optional(title, stray));
    }
    if !exits.is_empty() {
        let start = &graph.vertices[START];
        exits.extend(start.targets().map(|target| Exit::labelled("At its start", target)));
        let entry = graph.add(kind, question, start.place.clone(), exits);
        graph.vertices[START].exits = vec![Exit::to(entry)];
    }
}

fn open_loops(graph: &mut Graph) {
    let sources = graph.edges().reversed();
    let mut can_end = sources.reachable(END);
    // The last vertex that cannot end leads only backwards.
    for vertex in graph.order().into_iter().rev() {
        let Some(back) = graph.vertices[vertex].targets().next().filter(|_| !can_end[vertex])
        else {
            continue;
        };
        let (title, place) = (title(graph, back), graph.vertices[vertex].place.clone());
        let exits = Exit::yes_no(back, END);
        let again =
            graph.add(Kind::FollowUp, format!("Go back to “{title}”?"), place.clone(), exits);
        let doubt = format!("the loop through “{title}” has no way out; say when it ends");
        graph.vertices[again].notes.push(Note::unresolved(place, doubt));
        graph.vertices[vertex].exits[0].target = again;
        sources.flood(vertex, &mut can_end);
    }
}
