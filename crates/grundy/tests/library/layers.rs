//! Imports point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The code of a file or a folder, without comments and tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines =
        text.lines().take_while(|&line| line != "mod tests {" && !path.ends_with("tests.rs"));
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

#[test]
fn no_module_imports_one_that_imports_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (front, mut homes) = (code(&root.join("lib.rs")), BTreeMap::new());
    for export in front.split(';').filter_map(|item| item.strip_prefix("pub use ")) {
        homes.extend(names(export).map(|name| (name, names(export).next().unwrap())));
    }
    let mut imports = BTreeMap::new();
    for path in fs::read_dir(&root).unwrap().map(|entry| entry.unwrap().path()) {
        let (module, code) = (path.file_stem().unwrap().to_str().unwrap().to_string(), code(&path));
        let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => names(list.split('}').next().unwrap()).collect(),
            None => Vec::from_iter(names(rest).next()),
        });
        let used = paths.map(|name| homes.get(name).unwrap_or(&name).to_string());
        let used: BTreeSet<_> = used.filter(|used| *used != module).collect();
        imports.insert(module, used);
    }
    assert!(imports["solve"].contains("law") && imports["law"].contains("catalog"));
    while let Some((lowest, _)) =
        imports.iter().find(|(_, used)| used.iter().all(|name| !imports.contains_key(name)))
    {
        imports.remove(&lowest.clone());
    }
    assert!(imports.is_empty(), "there is a cycle among {imports:#?}");
}
