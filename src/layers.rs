//! Holds the crate's top-level modules to importing one way.

use crate::testing::source_files;

/// Lowest first. A module may name only itself and those before it.
const MODULES: [&str; 13] = [
    "values",
    "diagnostics",
    "reading",
    "drawing",
    "block",
    "blocks",
    "engine",
    "conversation",
    "next_steps",
    "service",
    "mcp",
    "http",
    "cli",
];

/// The roots of the two crates, and what only tests use.
const OUTSIDE: [&str; 4] = ["lib", "main", "layers", "testing"];

/// The top-level module that a source file, or a template in a block's folder, belongs to.
fn module_of(path: &str) -> Option<&str> {
    let (top, rest) = path.split_once('/')?;
    match top {
        "blocks" => Some(top),
        "src" => rest.split(['/', '.']).next().filter(|name| !OUTSIDE.contains(name)),
        _ => None,
    }
}

#[test]
fn modules_import_one_way() {
    let rank = |name: &str| MODULES.iter().position(|module| *module == name);
    let mut faults = Vec::new();
    for (path, source) in source_files().iter().filter(|(path, _)| !path.ends_with("tests.rs")) {
        let Some(module) = module_of(path) else { continue };
        let own = rank(module).unwrap_or_else(|| panic!("{module} has no place among the layers"));
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
        let depth =
            path.matches('/').count() - usize::from(path.ends_with("/mod.rs")) + usize::from(module == "blocks");
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let names = line.split("crate::").skip(1).filter_map(|rest| rest.split([':', ';', '(']).next());
            // A name that the crate's root exports has no rank, and would hide the module that it comes from.
            let is_upward = names.into_iter().any(|name| rank(name).is_none_or(|other| other > own));
            if is_upward || line.contains(&"super::".repeat(depth)) {
                faults.push(format!("{path}: {}", line.trim()));
            }
        }
    }
    assert!(
        faults.is_empty(),
        "these lines name a higher layer, or go by way of the crate's root:\n{}",
        faults.join("\n")
    );
}
