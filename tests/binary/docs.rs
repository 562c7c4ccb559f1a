//! The manual points only at files that exist.

use crate::project;

#[test]
fn every_source_file_that_the_tour_names_exists() {
    for page in ["docs/ai.md", "docs/architecture.md", "docs/formats.md"] {
        let text = std::fs::read_to_string(project(page)).unwrap();
        let quoted = text.split('`').skip(1).step_by(2);
        let paths: Vec<&str> = quoted
            .filter(|it| it.contains('/') && (it.ends_with(".rs") || it.ends_with(".lua")))
            .collect();
        assert!(!paths.is_empty(), "{page}");
        for path in paths {
            assert!(
                project(path).exists() || project("src").join(path).exists(),
                "{page} names {path}"
            );
        }
    }
}
