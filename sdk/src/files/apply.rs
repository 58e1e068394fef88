//! Carries out a plan.

use std::collections::BTreeSet;
use std::fs;

use super::{Change, Durability, Plan, clear_up, replace};
use crate::Error;

impl Plan {
    /// Writes, and then deletes. Ask [`allow`](Self::allow) first.
    pub fn apply(&self) -> Result<(), Error> {
        self.apply_with(Durability::Cached)
    }

    pub(crate) fn apply_with(&self, durability: Durability) -> Result<(), Error> {
        self.clear_up_after_a_kill();
        let mut made = BTreeSet::new();
        for entry in &self.entries {
            let (Some(bytes), Change::Created | Change::Updated) = (&entry.wanted, entry.change)
            else {
                continue;
            };
            if let Some(folder) = entry.place.parent()
                && made.insert(folder)
            {
                fs::create_dir_all(folder).map_err(Error::io("create the folder", folder))?;
            }
            replace(&entry.place, bytes, durability)?;
        }
        for entry in &self.entries {
            if entry.change == Change::Removed {
                let path = self.root.join(&entry.path);
                fs::remove_file(&path).map_err(Error::io("delete", &path))?;
                self.remove_empty_folders(&entry.path);
            }
        }
        Ok(())
    }

    /// Removes a killed run's temporary files, and the folders that it made for files now unwanted.
    fn clear_up_after_a_kill(&self) {
        let folders: BTreeSet<_> = self.entries.iter().filter_map(|e| e.place.parent()).collect();
        for folder in folders {
            clear_up(folder);
        }
        for entry in &self.entries {
            if entry.is_gone() {
                self.remove_empty_folders(&entry.path);
            }
        }
    }

    fn remove_empty_folders(&self, file: &str) {
        for (end, _) in file.rmatch_indices('/') {
            // This fails, as it should, on a folder that still holds something.
            let _ = fs::remove_dir(self.root.join(&file[..end]));
        }
    }
}
