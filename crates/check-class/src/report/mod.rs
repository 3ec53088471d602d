//! The reports on a whole `class`: the `csv` files, the `html` page with its `to_do` list, and each
//! student's `feedback`.

pub mod class;
pub mod csv;
pub mod feedback;
pub mod html;
mod to_do;
