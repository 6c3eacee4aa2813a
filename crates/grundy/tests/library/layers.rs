//! Imports point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A layer imports only from those before it.
const LAYERS: [&str; 14] = [
    "base", "math", "lang", "game", "search", "proof", "engines", "misere", "catalog", "table",
    "law", "query", "judge", "api",
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().into()
}

/// The files of a module, each with its code but for comments and tests.
fn files(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return entries(path).flat_map(|path| files(&path)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {" && stem(path) != "tests");
    vec![(path.into(), lines.filter(|line| !line.trim_start().starts_with("//")).collect())]
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// The names that `code` takes from the module whose path is `prefix`.
fn taken<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    // An exported macro must name the public path.
    let paths = code.match_indices(prefix).filter(|(at, _)| !code[..*at].ends_with('$'));
    let paths = paths.map(|(at, _)| &code[at + prefix.len()..]);
    let taken = paths.flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => names(list.split('}').next().unwrap()).collect(),
        None => Vec::from_iter(names(rest).next()),
    });
    taken.collect()
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let mut folders: Vec<_> = entries(&root()).filter(|path| path.is_dir()).collect();
    folders.sort_by_key(|folder| LAYERS.iter().position(|layer| *layer == stem(folder)));
    assert_eq!(folders.iter().map(|folder| stem(folder)).collect::<Vec<_>>(), LAYERS);
    let mut wrong = Vec::new();
    for (at, folder) in folders.iter().enumerate() {
        for (path, code) in files(folder) {
            // The names of `lib.rs` are no layers, so they are refused too.
            let names = taken(&code, "crate::").into_iter();
            let names = names.filter(|name| !LAYERS[..=at].contains(name));
            wrong.extend(names.map(|name| format!("{}: {name}", path.display())));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

/// What each module of `folder` takes from the others, directly or through the folder's re-exports.
fn imports(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let (front, mut homes) = (files(&folder.join("mod.rs")).remove(0).1, BTreeMap::new());
    for export in front.split(';').filter_map(|item| Some(item.split_once("use ")?.1)) {
        homes.extend(names(export).map(|name| (name, names(export).next().unwrap())));
    }
    let inside = folder.strip_prefix(root()).unwrap().iter();
    let absolute: String = inside.map(|name| format!("{}::", name.display())).collect();
    let modules = entries(folder).filter(|path| stem(path) != "mod").map(|module| {
        let mut used = BTreeSet::new();
        for (path, code) in files(&module) {
            let is_child = path == module || path == module.join("mod.rs");
            let by_super = if is_child { taken(&code, "super::") } else { Vec::new() };
            let names = taken(&code, &format!("crate::{absolute}")).into_iter().chain(by_super);
            used.extend(names.map(|name| homes.get(name).unwrap_or(&name).to_string()));
        }
        used.remove(&stem(&module));
        (stem(&module), used)
    });
    modules.collect()
}

#[test]
fn no_module_imports_one_that_imports_it() {
    assert!(imports(&root().join("base"))["budget"].contains("error"));
    let (mut folders, mut cycles) = (vec![root()], Vec::new());
    while let Some(parent) = folders.pop() {
        for folder in entries(&parent).filter(|path| path.is_dir()) {
            let mut left = imports(&folder);
            let is_loose = |name: &String, left: &BTreeMap<String, BTreeSet<String>>| {
                left[name].iter().all(|used| !left.contains_key(used))
                    || left.values().all(|used| !used.contains(name))
            };
            while let Some(loose) = left.keys().find(|name| is_loose(name, &left)) {
                left.remove(&loose.clone());
            }
            cycles.extend((!left.is_empty()).then(|| format!("{}: {left:?}", folder.display())));
            folders.push(folder);
        }
    }
    assert!(cycles.is_empty(), "{}", cycles.join("\n").replace('"', ""));
}

#[test]
fn one_module_reads_the_clock_and_one_starts_threads() {
    let users = |names: &[&str]| -> Vec<String> {
        let files = files(&root()).into_iter();
        let users = files.filter(|(_, code)| names.iter().any(|name| code.contains(name)));
        users.map(|(path, _)| stem(&path)).collect()
    };
    assert_eq!(users(&["Instant", "SystemTime"]), ["clock"]);
    assert_eq!(users(&["thread::Builder", "thread::scope", "thread::spawn"]), ["pool"]);
}
