//! What a folder of results keeps from one run to the next.
//!
//! - `saved` holds what was found for each student, with the `work` that they handed in and the
//!   `basis` on which it was judged. `arrival` tells which of their attempts counts.
//! - `marks` reads what a person decided, and `roster` finds whose row of a sheet is whose.
//! - `ledger` knows what each mark was given for: the work, the maximum, and the `fingerprint` of
//!   the assignment.
//! - `migrate` loads all this, and alone knows how earlier releases saved it.
//! - `folder` puts the files that are rendered from all this in place, and loses no edit.
//! - `digest` hashes files, and `disk` reads and writes them.

mod arrival;
mod basis;
mod digest;
mod disk;
mod fingerprint;
pub mod folder;
mod ledger;
pub mod marks;
mod migrate;
mod roster;
mod saved;
mod work;

pub use arrival::{Arrival, DownloadId};
pub use basis::Basis;
pub use fingerprint::Fingerprint;
pub use ledger::Ledger;
pub use migrate::load;
pub use saved::{Saved, Store};
pub use work::{Work, WorkId};
