//! What every reader returns.

use cuddler::builder::StepBuilder;

/// One workflow of a source.
pub(crate) struct Procedure {
    /// Tells it from the other procedures of its source, or is the id that its source declares.
    /// Without one, the id comes from the file's name.
    pub(crate) id: Option<String>,
    /// If blank, the file's name is used.
    pub(crate) name: String,
    /// If blank, it says which file it came from.
    pub(crate) description: String,
    pub(crate) steps: Vec<StepBuilder>,
    /// The name of its catalog, if the source decides that.
    pub(crate) catalog: Option<String>,
}

/// Gives a lone procedure the declared id, and puts that before the ids of several.
pub(crate) fn name_all(procedures: &mut [Procedure], declared: Option<&str>) {
    let (Some(declared), is_alone) = (declared, procedures.len() == 1) else { return };
    for procedure in procedures {
        let own = procedure.id.take().filter(|_| !is_alone);
        procedure.id = Some(own.map_or_else(|| declared.into(), |own| format!("{declared} {own}")));
    }
}
