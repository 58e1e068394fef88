use cuddler::prelude::*;

macro_rules! define {
    () => {
        #[derive(Choice)]
        enum Service {
            Support,
            Billing,
        }

        /// Intake
        #[derive(Step)]
        struct Intake {
            /// A question?
            answer: Service,
        }

        /// Fix
        #[derive(Step)]
        struct Fix {
            /// A question?
            answer: bool,
        }

        fn inner() {
            #[derive(Choice)]
            enum Service {
                Sales,
            }

            /// A name
            ///
            /// A description.
            #[derive(Workflow)]
            #[cuddler(version = "1.0.0")]
            struct Flow(Intake, #[cuddler(only_if(Intake::answer = Service::Sales))] Fix);
        }
    };
}

define!();

fn main() {}
