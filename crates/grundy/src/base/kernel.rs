//! The choice of vector instructions, made at run time.
#![allow(unsafe_code)]

use std::{fmt, str::FromStr};

use super::error::{Error, Result};
use super::text::quote;

/// A set of vector instructions that this processor has: `avx512`, `avx2`, `neon`, `simd128` or `portable`.
///
/// All kernels give the same results. Parse a name to force one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kernel(Level);

/// A `Kernel` holds a level only if the processor supports it; unsafe code relies on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Level {
    Avx512,
    Avx2,
    Neon,
    Simd128,
    Portable,
}

const FASTEST_FIRST: [Level; 5] =
    [Level::Avx512, Level::Avx2, Level::Neon, Level::Simd128, Level::Portable];

impl Level {
    fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
            Self::Portable => "portable",
        }
    }

    fn is_supported(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_supported()
                    && has!("avx512f", "avx512bw", "avx512dq", "avx512vl")
                    && has!("avx512vbmi", "avx512vbmi2")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt"),
            Self::Neon => cfg!(all(target_arch = "aarch64", target_feature = "neon")),
            Self::Simd128 => cfg!(target_feature = "simd128"),
            level => level == Self::Portable,
        }
    }
}

impl Kernel {
    /// The kernels that run on this processor, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        FASTEST_FIRST.into_iter().filter(|level| level.is_supported()).map(Self)
    }

    /// The fastest kernel that runs on this processor.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Level::Portable))
    }

    pub(crate) fn level(self) -> Level {
        self.0
    }

    /// Runs `work` compiled for this kernel. That reaches as far as inlining does, so mark the
    /// closure and its hot callees `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: the processor supports the level.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(work) },
            _ => work(),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let wanted = name.to_lowercase().replace(['-', '_'], "");
        Self::available().find(|kernel| kernel.0.name() == wanted).ok_or_else(|| {
            let names: Vec<_> = Self::available().map(|kernel| kernel.0.name()).collect();
            let (name, names) = (quote(name), names.join(", "));
            Error::input(say!(no_such_kernel, name, names))
        })
    }
}
