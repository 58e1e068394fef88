//! The elements and attributes that are read or are known to be harmless. Any other is in doubt.

use crate::word_list::lists;
use roxmltree::{Attribute, Node};

use super::element::Element;
use super::events;

const NODES: &str = "task userTask manualTask serviceTask scriptTask sendTask receiveTask \
    businessRuleTask callActivity subProcess adHocSubProcess transaction startEvent endEvent \
    boundaryEvent intermediateCatchEvent intermediateThrowEvent exclusiveGateway inclusiveGateway \
    parallelGateway eventBasedGateway complexGateway";
const EVENT_KINDS: &str =
    "cancel compensate conditional error escalation link message signal terminate timer";
const ARTIFACTS: &str = "association textAnnotation";
const IN_SCOPES: &str = "sequenceFlow laneSet dataObject dataObjectReference dataStoreReference";
const IN_NODES: &str = "eventDefinitionRef script completionCondition activationCondition \
    dataInputAssociation dataOutputAssociation performer humanPerformer potentialOwner \
    standardLoopCharacteristics multiInstanceLoopCharacteristics";

/// Data types, declarations, and what only repeats the flows. Nothing inside them matters either.
const HARMLESS_ELEMENTS: &str = "incoming outgoing ioSpecification dataInput dataOutput inputSet \
    outputSet property itemDefinition import interface resource group auditing monitoring \
    relationship extension categoryValueRef";

const READ_ATTRIBUTES: &str = "id name sourceRef targetRef default attachedToRef cancelActivity \
    isInterrupting triggeredByEvent isForCompensation calledElement processRef messageRef errorRef \
    errorCode escalationRef escalationCode signalRef textFormat value loopMaximum testBefore";
/// Data types, languages, and what the flows or a reported repetition say already.
const HARMLESS_ATTRIBUTES: &str = "associationDirection capacity dataObjectRef dataStoreRef \
    evaluatesToTypeRef gatewayDirection implementation isClosed isCollection isExecutable \
    isImmediate isSequential isUnlimited itemRef itemSubjectRef language processType scriptFormat \
    structureRef definitionalCollaborationRef";
/// Harmless only with these values.
const DEFAULTS: [(&str, &str); 8] = [
    ("behavior", "All"),
    ("cancelRemainingInstances", "true"),
    ("completionQuantity", "1"),
    ("eventGatewayType", "Exclusive"),
    ("instantiate", "false"),
    ("ordering", "Parallel"),
    ("parallelMultiple", "false"),
    ("startQuantity", "1"),
];

/// What vendors add for the drawing, for their own books, or to tune an engine's jobs.
const HARMLESS_EXTENSIONS: &str = "async asyncAfter asyncBefore asyncLeave background-color \
    bindingType border-color businessKey defaultName diagramRelationId editor-resource-id exclusive \
    failedJobRetryTimeCycle fill formFieldValidation graphStyle historyTimeToLive initiator \
    initiator-can-complete isCollapsed jobPriority logicalSheetId modelerTemplate \
    modelerTemplateIcon modelerTemplateVersion signavioDiagramMetaData signavioLabel stencilid \
    stencilsuperid stroke userTask versionTag";
const HARMLESS_IF_EMPTY: &str = "inputOutput ioMapping properties taskHeaders";

/// Whether the content of an element in this place reaches the catalog.
pub(super) fn is_read(element: Element<'_>, parent: Element<'_>) -> bool {
    let tag = element.tag();
    if tag.ends_with("EventDefinition") {
        let is_in_place = parent.tag().ends_with("Event") || parent.tag() == "definitions";
        return is_in_place && lists(EVENT_KINDS, events::kind(element));
    }
    if tag == "documentation" {
        return element.text().is_empty() || shows_documentation(parent);
    }
    let is_scope = parent.tag() == "process" || parent.is_sub_process();
    if is_scope && [NODES, IN_SCOPES, ARTIFACTS].iter().any(|names| lists(names, tag)) {
        return true;
    }
    let children = match parent.tag() {
        _ if parent.is_flow_node() => IN_NODES,
        "definitions" => "process collaboration category dataStore error escalation message signal",
        "collaboration" if lists(ARTIFACTS, tag) => return true,
        "collaboration" => "participant messageFlow",
        "category" => "categoryValue",
        "laneSet" | "childLaneSet" => "lane",
        "lane" => "flowNodeRef childLaneSet",
        "sequenceFlow" => "conditionExpression",
        "textAnnotation" => "text",
        "dataInputAssociation" | "dataOutputAssociation" => "sourceRef targetRef",
        "performer" | "humanPerformer" | "potentialOwner" => {
            "resourceRef resourceAssignmentExpression"
        }
        "resourceAssignmentExpression" => "expression formalExpression",
        "timerEventDefinition" => "timeDate timeDuration timeCycle",
        "conditionalEventDefinition" => "condition",
        "linkEventDefinition" => "source target",
        "standardLoopCharacteristics" => "loopCondition",
        "multiInstanceLoopCharacteristics" => {
            "loopCardinality loopDataInputRef completionCondition"
        }
        _ => return false,
    };
    lists(children, tag)
}

fn shows_documentation(element: Element<'_>) -> bool {
    lists("definitions participant lane sequenceFlow textAnnotation", element.tag())
        || element.is_flow_node()
        || element.tag().starts_with("data")
        || element.parent().is_some_and(|parent| parent.tag() == "definitions")
}

pub(super) fn is_harmless_element(element: Element<'_>) -> bool {
    lists(HARMLESS_ELEMENTS, element.tag())
}

/// Of an attribute in no namespace.
pub(super) fn is_known_attribute(attribute: Attribute<'_, '_>) -> bool {
    let (name, value) = (attribute.name(), attribute.value().trim());
    value.is_empty()
        || lists(READ_ATTRIBUTES, name)
        || lists(HARMLESS_ATTRIBUTES, name)
        || DEFAULTS.contains(&(name, value))
}

pub(super) fn is_harmless_vendor_attribute(attribute: Attribute<'_, '_>) -> bool {
    attribute.value().trim().is_empty() || lists(HARMLESS_EXTENSIONS, attribute.name())
}

pub(super) fn is_harmless_extension(extension: Node<'_, '_>) -> bool {
    match extension.tag_name().name() {
        "signavioMetaData" => {
            extension.attribute("metaKey").is_some_and(|key| key.ends_with("color"))
                || extension.attribute("metaValue").is_none_or(str::is_empty)
        }
        name if lists(HARMLESS_IF_EMPTY, name) => extension.first_element_child().is_none(),
        name => lists(HARMLESS_EXTENSIONS, name),
    }
}
