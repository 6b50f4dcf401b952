//! Each function's size, believed cost and damage, pass by pass.

mod belief;
mod changes;
mod damage;
mod logs;
mod timeline;

pub(super) use self::belief::{Effects, Reader as BeliefReader};
pub(crate) use self::logs::{FunctionPasses, standing_modules};
pub(crate) use self::timeline::own_file;
pub use self::timeline::{PassStep, Timeline, unjudged};
