//! Where the parts of a loaded catalog stand in its files.
//!
//! Each file's bytes are kept, and parsed again only if a place in them is asked for. So loading
//! counts no lines, and a place stays as it was when the file is changed or deleted.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use cuddler_rules::json::{self, Document};
use cuddler_rules::path::FileKind;

use crate::check::pointer::Locator;
use crate::files::loaded::SharedFiles;
use crate::origin::{FilePlace, PartFinder};
use crate::source::Lines;
use crate::wire::view::{CatalogManifest, Questionnaire};
use crate::{Catalog, Origin};

/// The part that a whole file describes. A step's questions are the parts after it.
const WHOLE: u32 = 0;

/// Points every part of the catalog at its file. `shown` tells how the user knows a path.
pub(crate) fn point_at_files(
    catalog: &mut Catalog,
    files: &SharedFiles,
    shown: impl Fn(&str) -> String,
) {
    let mut opened: HashMap<String, Arc<dyn PartFinder>> = HashMap::new();
    let mut open = |path: String| -> Arc<dyn PartFinder> {
        let file = opened.entry(path).or_insert_with_key(|path| {
            Arc::new(LoadedFile {
                path: shown(path),
                is_questionnaire: FileKind::of(path) == Some(FileKind::Questionnaire),
                bytes: files.get(path).cloned().unwrap_or_default(),
                places: OnceLock::new(),
            })
        });
        Arc::clone(file)
    };
    catalog.header.origin = Origin::loaded(open(FileKind::Catalog.file_name().into()), WHOLE);
    for workflow in &mut catalog.workflows {
        workflow.header.origin = Origin::loaded(open(workflow.manifest_path()), WHOLE);
        for step in &mut workflow.steps {
            let file = open(step.questionnaire_path_in(&workflow.header.id));
            for (question, part) in step.questions.iter_mut().zip(WHOLE + 1..) {
                question.origin = Origin::loaded(Arc::clone(&file), part);
            }
            step.origin = Origin::loaded(file, WHOLE);
        }
    }
}

struct LoadedFile {
    path: String,
    is_questionnaire: bool,
    bytes: Arc<Vec<u8>>,
    places: OnceLock<Vec<FilePlace>>,
}

impl PartFinder for LoadedFile {
    fn path(&self) -> &str {
        &self.path
    }

    fn place(&self, part: u32) -> Option<&FilePlace> {
        self.places.get_or_init(|| self.find_places().unwrap_or_default()).get(part as usize)
    }
}

impl LoadedFile {
    /// The place of each part's id, in one pass over the text.
    fn find_places(&self) -> Option<Vec<FilePlace>> {
        let text = json::decode(&self.bytes).ok()?;
        let document = Document::parse(&text).ok()?;
        let root = document.root();
        let mut ids = Vec::new();
        if self.is_questionnaire {
            let questionnaire = Questionnaire::new(root);
            ids.push(questionnaire.id().unwrap_or(root));
            ids.extend(questionnaire.question_ids().map(|id| id.unwrap_or(root)));
        } else {
            // Both kinds of manifest have the same header.
            ids.push(CatalogManifest(root).header().id().unwrap_or(root));
        }

        let mut in_text_order = Vec::from_iter(0..ids.len());
        in_text_order.sort_by_key(|&part| ids[part].span().start);
        let (mut locator, mut lines) = (Locator::new(root), Lines::new(document.text()));
        let mut places = vec![FilePlace::default(); ids.len()];
        for part in in_text_order {
            let pointer = Some(locator.pointer(ids[part]));
            places[part] = FilePlace { pointer, ..lines.place(&self.path, ids[part].span()) };
        }
        Some(places)
    }
}
