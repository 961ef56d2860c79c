use crate::run::run;

#[test]
fn bad_usage_has_status_2() {
    for args in [
        "--table hash",
        "--threads 0",
        "--threads 257",
        "--input packed",
        "generate 3 --output packed",
        "--append --input-format packed",
        "solve --append --output-format packed",
        "generate",
        "generate 3 --all",
        "generate --all --unsolvable 0.5",
        "generate 3 --unsolvable 1.5",
        "generate 3 --unsolvable NaN",
        "generate 3 --presses 31",
        "generate 3 --presses 2 --unsolvable 0.5",
        "generate --all --presses 2",
        "check",
        "check --timeout 0 -- true",
        "export",
        "completions",
    ] {
        assert_eq!(run(args, "").says(2, "error:"), b"", "{args}");
    }
}

#[test]
fn a_mistyped_or_misplaced_subcommand_is_named() {
    run("--table flat explain examples/sample.txt", "").says(2, "'explain' must come first");
    run("examples/sample.txt explain --json", "").says(2, "'explain' must come first");
    run("explian examples/sample.txt", "").says(2, "did you mean the subcommand 'explain'?");
    run("generat 3 --seed 1", "").says(2, "did you mean the subcommand 'generate'?");
    run("verfy", "").says(1, "did you mean the subcommand 'verify'?");
    run("explain verify", "").says(1, "cannot open \"verify\"");
}

#[test]
fn every_help_has_examples() {
    for command in ["", "solve", "explain", "check", "generate", "verify", "export", "completions"]
    {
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

#[test]
fn hours_given_as_arguments_get_the_command_that_was_meant() {
    run("explain 12 9 --json 3", "").says(1, "mean: echo 12 9 3 | clocksync explain --json\n");
    run("12,9,3", "").says(1, "mean: echo 12 9 3 | clocksync\n");
    for args in ["explain 12", "explain 12 absent.txt"] {
        assert!(!run(args, "").stderr.contains("echo"));
    }
}
