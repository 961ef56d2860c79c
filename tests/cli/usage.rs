use crate::run::run;

#[test]
fn bad_usage_has_status_2() {
    for args in [
        "--table hash",
        "--threads 0",
        "one.txt two.txt",
        "generate",
        "generate 3 --all",
        "generate --all --unsolvable 0.5",
        "generate 3 --unsolvable 1.5",
        "generate 3 --unsolvable NaN",
        "export",
        "completions",
    ] {
        assert_eq!(run(args, "").says(2, "error:"), b"", "{args}");
    }
}

#[test]
fn every_help_has_examples() {
    for command in ["", "solve", "explain", "generate", "verify", "export", "completions"] {
        let help = run(&format!("{command} --help"), "").text();
        let examples = help.split_once("Examples:").unwrap().1;
        assert!(examples.contains(&format!("clocksync {command}")), "{help}");
    }
}

#[test]
fn completions_know_the_flags_of_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&format!("completions {shell}"), "").text();
        assert!(script.contains("unsolvable") && script.contains("exhaustive"), "{shell}");
    }
}
