//! Checks that the compiler makes. Each stands for code that a user may have written.

/// A struct can be taken apart and built with exactly these fields, of these types.
macro_rules! fields {
    ($name:ident { $($field:ident: $ty:ty),* $(,)? }) => {
        const _: fn($name) -> $name = |$name { $($field),* }| {
            $(let $field: $ty = $field;)*
            $name { $($field),* }
        };
    };
}

/// A `match` on these variants is exhaustive, and they hold these types.
macro_rules! variants {
    ($name:ident { $($variant:ident $(($ty:ty))?),* $(,)? }) => {
        const _: fn(&$name) = |value| match value {
            $($name::$variant { .. } => {
                $(let _: fn($ty) -> $name = $name::$variant;)?
            })*
        };
    };
}

macro_rules! implements {
    ($ty:ty: $($bounds:tt)*) => {
        const _: fn() = {
            fn check<T: $($bounds)*>() {}
            check::<$ty>
        };
    };
}

/// Two names are of one type.
macro_rules! same {
    ($one:ty, $other:ty) => {
        const _: fn($one) -> $other = |value| value;
    };
}
