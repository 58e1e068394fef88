//! Finds repeated ids during `cargo check`, in linear time.

use cuddler_rules::naming::fingerprint;

use super::message::fail;
use super::{StepInfo, WorkflowInfo};

const NONE: usize = usize::MAX;

/// The first use of each of some keys. A hash table with chaining.
pub struct Table<const N: usize> {
    keys: [u128; N],
    buckets: [usize; N],
    chain: [usize; N],
    is_repeated: [bool; N],
}

impl<const N: usize> Table<N> {
    const fn new(keys: [u128; N]) -> Self {
        let mut table = Self { keys, buckets: [NONE; N], chain: [NONE; N], is_repeated: [false; N] };
        let mut index = 0;
        while index < N {
            if let Some(first) = table.find(keys[index]) {
                table.is_repeated[first] = true;
            } else {
                let bucket = (keys[index] % N as u128) as usize;
                (table.chain[index], table.buckets[bucket]) = (table.buckets[bucket], index);
            }
            index += 1;
        }
        table
    }

    pub(super) const fn find(&self, key: u128) -> Option<usize> {
        let mut index = self.buckets[(key % N as u128) as usize];
        while index != NONE && self.keys[index] != key {
            index = self.chain[index];
        }
        if index == NONE { None } else { Some(index) }
    }

    pub(super) const fn is_repeated(&self, first: usize) -> bool {
        self.is_repeated[first]
    }

    const fn first_use(&self, index: usize) -> usize {
        self.find(self.keys[index]).expect("every key is in the table")
    }
}

macro_rules! tables {
    ($($name:ident: $info:ident.$key:ident),*) => {$(
        pub const fn $name<const N: usize>(infos: &[$info]) -> Table<N> {
            let mut keys = [0; N];
            let mut index = 0;
            while index < N {
                keys[index] = infos[index].$key;
                index += 1;
            }
            Table::new(keys)
        }
    )*};
}

tables!(step_ids: StepInfo.fingerprint, step_types: StepInfo.identity, workflow_ids: WorkflowInfo.fingerprint);

macro_rules! distinct_ids {
    ($($name:ident: $info:ident, $noun:literal),*) => {$(
        #[track_caller]
        pub const fn $name<const N: usize>(infos: &[$info], ids: &Table<N>, index: usize) {
            if ids.first_use(index) != index {
                let (this, first) = (&infos[index], &infos[ids.first_use(index)]);
                fail(&[
                    "two ", $noun, " have the id `", this.id, "`: `", this.name, "` and, before it, `",
                    first.name, "`; give one another with `#[cuddler(id = \"…\")]`",
                ]);
            }
        }
    )*};
}

distinct_ids!(distinct_step: StepInfo, "steps", distinct_workflow: WorkflowInfo, "workflows");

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
    let table = Table::new(keys);
    let mut clashes = [None; WORKFLOWS];
    while script > 0 {
        script -= 1;
        let ((this, step), (other, other_step)) = (owners[script], owners[table.first_use(script)]);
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
