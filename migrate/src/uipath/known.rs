//! The keys that are read, or that say nothing about what runs when. Any other is in doubt.

pub(super) use crate::word_list::lists;
use serde_json::Value;

/// The designer's drawing and bookkeeping.
pub(super) const LAYOUT: &str = "elementId height isIntersecting isInvalidDropTarget isPendingParent \
    layout measured parentElement position selected sourceHandle style targetHandle width zIndex";

pub(super) const CASE: &str = "arguments bindings caseAppConfig caseAppEnabled \
    caseDirectlyPassTaskOutputs caseIdentifier caseIdentifierType caseUnifiedSchemaEnabled \
    description displayName id intsvcActivityConfig publishVersion type uipath version";
pub(super) const STAGE: &str = "description displayName instanceIdPrefix isRequired stageType";
/// A stage is entered once, so what happens on entering it again does not matter.
pub(super) const TASK: &str =
    "description isRequired shouldRunOnReEntry shouldRunOnlyOnce skipCondition type";
pub(super) const TASK_DATA: &str = "actionCatalogName bindings context enum folderPath inputs labels \
    name options outputs priority recipient serviceType taskTitle timeCycle timeDate timeDuration \
    timerType";
pub(super) const CONDITION: &str = "displayName exitToStageId id isInterrupting marksCaseComplete \
    marksStageComplete rules type";
pub(super) const RULE: &str = "conditionExpression escalationId id rule selectedStageId \
    selectedStageIds selectedTasksIds slaId uipath";
pub(super) const EDGE: &str = "data id source target type";
pub(super) const EDGE_DATA: &str = "isReEntry label";
pub(super) const OPTION: &str = "label value";

/// The bold labels under a stage or a task of a design, in lower case.
const FIELDS: &str = "account / endpoint|action app id|actions|actiontype|activation mode|\
    activity type id|auth method|binding sub-type|buttons|child case|connection|connection id|connector|\
    connector key|data passed (parent -> child)|data returned (child -> parent)|deployment folder|\
    description|design rationale|dispatch / operation|duration|entry condition|folder path|\
    hitl implementation|input schema|inputs|interrupting|labels|operation|output schema|outputs|\
    priority|purpose|recipient|required|required for case completion|resolved resource|\
    resource identity|run only once|service type|skip condition|sla title|sla type|stage kind|\
    task title|timer|timer configuration|trigger / event|type|value|wait for completion";
/// The columns of the tables that give rules, tasks and buttons, in lower case.
const COLUMNS: &str = "|#|activation mode|behavior|button|display name|exit type|if|interrupting|\
    maps to|marks case complete|marks stage complete|persona|required|run only once|\
    skip condition|sla|starts when|task|task name|then|type|when";

/// The keys of `object` that say something, and are neither `known` nor part of the drawing.
pub(super) fn unknown_keys(object: &Value, known: &str) -> Vec<String> {
    let mut unknown = Vec::new();
    for (key, value) in object.as_object().into_iter().flatten() {
        if !(value.is_null() || lists(known, key) || lists(LAYOUT, key)) {
            unknown.push(key.clone());
        }
    }
    unknown
}

pub(super) fn is_field(label: &str) -> bool {
    FIELDS.split('|').any(|each| each.eq_ignore_ascii_case(label))
}

pub(super) fn is_column(name: &str) -> bool {
    COLUMNS.split('|').any(|each| each == name)
}

/// Whether an exit of this type only leaves its stage, and neither waits nor goes back.
pub(super) fn is_plain_exit(kind: &str) -> bool {
    matches!(kind, "" | "—" | "-" | "exit-only")
}
