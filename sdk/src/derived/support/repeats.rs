//! Finds repeated ids during `cargo check`, in linear time.

use cuddler_rules::naming::fingerprint;

use super::checks::fail;
use super::{StepInfo, WorkflowInfo};

/// For each key, the index of its first use. A hash table with chaining.
const fn first_uses<const N: usize>(keys: &[u128; N]) -> [usize; N] {
    const NONE: usize = usize::MAX;
    let (mut buckets, mut chain, mut firsts) = ([NONE; N], [NONE; N], [0; N]);
    let mut index = 0;
    while index < N {
        let bucket = (keys[index] % N as u128) as usize;
        let mut other = buckets[bucket];
        while other != NONE && keys[other] != keys[index] {
            other = chain[other];
        }
        if other == NONE {
            (chain[index], buckets[bucket], other) = (buckets[bucket], index, index);
        }
        firsts[index] = other;
        index += 1;
    }
    firsts
}

macro_rules! distinct_ids {
    ($($info:ident: $noun:literal),*) => {$(
        impl $info {
            pub const fn first_uses<const N: usize>(infos: &[Self]) -> [usize; N] {
                let mut keys = [0; N];
                let mut index = 0;
                while index < N {
                    keys[index] = infos[index].fingerprint;
                    index += 1;
                }
                first_uses(&keys)
            }

            #[track_caller]
            pub const fn distinct(infos: &[Self], first_uses: &[usize], index: usize) {
                if first_uses[index] != index {
                    let (this, first) = (&infos[index], &infos[first_uses[index]]);
                    fail(&[
                        "two ", $noun, " have the id `", this.id, "`: `", this.name, "` and, before it, `",
                        first.name, "`; give one another with `#[cuddler(id = \"…\")]`",
                    ]);
                }
            }
        }
    )*};
}

distinct_ids!(StepInfo: "steps", WorkflowInfo: "workflows");

/// The ids of a workflow and of its step, for a script and for the earlier one that it clashes with.
pub type AssetClash = Option<[(&'static str, &'static str); 2]>;

pub const fn count_scripts(mut workflows: &[WorkflowInfo]) -> usize {
    let mut count = 0;
    while let [workflow, later @ ..] = workflows {
        let mut steps = workflow.steps;
        while let [step, rest @ ..] = steps {
            count += step.has_script as usize;
            steps = rest;
        }
        workflows = later;
    }
    count
}

pub const fn asset_clashes<const WORKFLOWS: usize, const SCRIPTS: usize>(
    workflows: &[WorkflowInfo],
) -> [AssetClash; WORKFLOWS] {
    let (mut keys, mut owners) = ([0; SCRIPTS], [(0, ""); SCRIPTS]);
    let (mut workflow, mut script) = (0, 0);
    while workflow < WORKFLOWS {
        let mut steps = workflows[workflow].steps;
        while let [step, rest @ ..] = steps {
            if step.has_script {
                keys[script] = fingerprint(&[workflows[workflow].id, "-", step.id]);
                owners[script] = (workflow, step.id);
                script += 1;
            }
            steps = rest;
        }
        workflow += 1;
    }
    let firsts = first_uses(&keys);
    let mut clashes = [None; WORKFLOWS];
    while script > 0 {
        script -= 1;
        let ((this, step), (other, other_step)) = (owners[script], owners[firsts[script]]);
        // With one workflow id, a repeated id is the fault, and is reported as that.
        if workflows[this].fingerprint != workflows[other].fingerprint {
            clashes[this] = Some([(workflows[this].id, step), (workflows[other].id, other_step)]);
        }
    }
    clashes
}

#[track_caller]
pub const fn no_asset_clash(clash: AssetClash) {
    if let Some([(workflow, step), (other_workflow, other_step)]) = clash {
        fail(&[
            "the scripts of `",
            step,
            "` in `",
            workflow,
            "` and of `",
            other_step,
            "` in `",
            other_workflow,
            "` would both be published as `",
            workflow,
            "-",
            step,
            "-script`; change one of the ids",
        ]);
    }
}
