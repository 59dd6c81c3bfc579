//! How much memory this process may use, for the limits that guard it.

use std::{fs, sync::LazyLock};

/// The memory that the stated limits are made for.
const ASSUMED: u128 = 4 << 30;

static AVAILABLE: LazyLock<Option<u128>> = LazyLock::new(|| {
    let after = |path: &str, label: &str| number_after(&fs::read_to_string(path).ok()?, label);
    let bounds = [
        after("/proc/meminfo", "MemTotal:").map(|kilobytes| kilobytes << 10),
        after("/proc/self/limits", "Max address space"),
        after("/proc/self/limits", "Max data size"),
        after("/sys/fs/cgroup/memory.max", ""),
        after("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
    ];
    bounds.into_iter().flatten().min()
});

/// A stated limit, raised in step with any memory past 4 GiB. There is none where the system does not say, as off Linux.
pub fn scaled(limit: usize) -> usize {
    let raised = AVAILABLE.map(|bytes| limit as u128 * bytes.max(ASSUMED) / ASSUMED);
    raised.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX)
}

/// `None` for a word such as `unlimited`.
fn number_after(text: &str, label: &str) -> Option<u128> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
