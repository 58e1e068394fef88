use cuddler_rules::json::pointer_child;

use crate::Error;

/// A position in the schemas as their author wrote them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) file: String,
    pub(crate) pointer: String,
}

impl Place {
    pub(crate) fn root(file: &str) -> Self {
        Self { file: file.into(), pointer: String::new() }
    }

    pub(crate) fn child(&self, key: impl ToString) -> Self {
        Self { file: self.file.clone(), pointer: pointer_child(&self.pointer, key) }
    }

    pub(crate) fn error(&self, cause: impl Into<String>) -> Error {
        Error { file: self.file.clone(), pointer: self.pointer.clone(), cause: cause.into() }
    }
}
