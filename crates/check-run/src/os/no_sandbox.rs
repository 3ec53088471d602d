//! A system on which we contain nothing. Neither of these types has a value there.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Sandbox {}

#[derive(Debug, Clone)]
pub struct Containment {
    pub is_required: bool,
    pub allows_own_crates: bool,
    never: Sandbox,
}

impl Sandbox {
    pub(crate) fn move_to(&mut self, _home: &Path) -> Result<()> {
        match *self {}
    }
}

impl Containment {
    pub fn new(_user: Option<&str>, _secrets: &[&Path]) -> Result<Option<Self>> {
        Ok(None)
    }

    pub fn hides(&self, _file: &Path) -> bool {
        match self.never {}
    }

    pub fn start_probing(&self) {
        match self.never {}
    }

    pub fn guards_files(&self) -> bool {
        match self.never {}
    }

    pub fn gaps(&self) -> Option<String> {
        match self.never {}
    }

    pub fn sandbox(&self, _home: &Path, _toolchain: &[PathBuf]) -> Result<Sandbox> {
        match self.never {}
    }
}
