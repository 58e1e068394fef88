use std::fmt;

macro_rules! rules {
    ($($id:literal $name:ident $summary:literal)*) => {
        /// A rule that a catalog or a feed can break.
        ///
        /// `AUT-` rules are the standard's. `SDK-` rules are ours, for what the standard allows
        /// but is almost always a mistake.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $id, "`: ", $summary, ".")] $name,)*
            /// `HOUSE`: a rule of your own, whose name is its diagnostic's `rule_id`.
            House,
        }

        impl Rule {
            /// Every rule of the standard and of ours, in the order of their ids.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its stable id, such as `AUT-SEM-013`.
            pub const fn id(self) -> &'static str {
                match self { $(Self::$name => $id,)* Self::House => "HOUSE" }
            }
        }
    };
}

rules! {
    "AUT-SCHEMA-001" UnknownSchema "a file's `$schema` cannot be resolved"
    "AUT-SCHEMA-002" SchemaDigest "a schema's bytes differ from the pinned digest"
    "AUT-SCHEMA-003" SchemaViolation "a file or a value does not fit its schema"
    "AUT-SEM-001" WorkflowIdMismatch "a workflow has another id than the reference to it"
    "AUT-SEM-002" MissingWorkflow "a workflow path leads to no workflow manifest"
    "AUT-SEM-003" DuplicateStep "two steps of a workflow share an id"
    "AUT-SEM-004" MissingQuestionnaire "a questionnaire path leads to no questionnaire"
    "AUT-SEM-005" MissingScript "a script path leads to no script"
    "AUT-SEM-006" QuestionnaireIdMismatch "a questionnaire has another id than its step"
    "AUT-SEM-007" WrongAdjunct "an adjunct is missing or of another kind"
    "AUT-SEM-008" FeedMismatch "a feed item disagrees with its manifest or its package"
    "AUT-SEM-009" DuplicateWorkflow "two workflows of a catalog share an id"
    "AUT-SEM-010" DuplicatePackage "a feed lists one version of a catalog twice"
    "AUT-SEM-011" UnknownEntry "the entry question does not exist"
    "AUT-SEM-012" DuplicateQuestion "two questions of a step share an id"
    "AUT-SEM-013" DanglingRoute "a route leads to a question that does not exist"
    "SDK-001" UnreachableQuestion "no path asks a question"
    "SDK-002" NoWayOut "the step cannot be completed from a question"
    "SDK-003" UnfitCondition "a condition does not fit the answer type, or names no option"
    "SDK-004" DeadRule "a routing rule can never match"
    "SDK-005" DuplicateOption "two options of a question share a value"
    "SDK-006" DuplicateOutputKey "two questions on one path share an output key"
    "SDK-007" DuplicateAsset "two scripts get the same asset id"
    "SDK-008" WindowsName "Windows cannot use an id or a path"
    "SDK-009" IntegerVersion "a version is an integer, not MAJOR.MINOR.PATCH"
    "SDK-010" UnreferencedFile "nothing refers to a process file"
    "SDK-011" UnresolvedMarker "a text holds an `<UNRESOLVED…>` marker"
    "SDK-012" OverlappingFollowUps "two follow-ups of a select-many can both match"
    "SDK-013" BrokenGate "`only_if` names no earlier answer, or does not fit it"
    "SDK-014" BlankText "a text holds only white space"
    "SDK-015" PathCollision "two different files would be written to one path"
    "SDK-016" MalformedGate "a question looks like a gate, but is none"
    "SDK-017" DeadGate "no answers open a gate, so what it guards is never asked"
    "SDK-018" StaleGate "a gate may read an answer left from an earlier round of a loop"
    "SDK-019" MisderivedFeed "a feed is unsorted, has a time that is not UTC, or misdescribes a package"
}

/// Whether the rule is one of ours, and so only a warning in an existing file.
pub fn is_ours(rule: Rule) -> bool {
    rule.id().starts_with("SDK-")
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
