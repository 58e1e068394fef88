//! Outputs as a model gives them.

use cuddler::Workflow;
use serde_json::Value;

/// A run's outputs, with `null` for each key of a strict schema that they lack.
pub fn padded(workflow: &Workflow, outputs: &Value) -> Value {
    let mut padded = outputs.clone();
    for step in workflow.steps() {
        for key in step.strict_output_schema()["required"].as_array().unwrap() {
            let key = key.as_str().unwrap();
            padded[step.id().as_str()][key] = outputs[step.id().as_str()][key].clone();
        }
    }
    padded
}
