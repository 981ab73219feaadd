use super::*;

fn load(files: &[(&str, &[u8])]) -> Result<Config, String> {
    let folder = tempfile::tempdir().unwrap();
    files
        .iter()
        .for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    Config::load(Some(&folder.path().join(FILE_NAME)), Flags::default()).map_err(|problems| {
        problems
            .to_string()
            .replace(&format!("{}/", folder.path().display()), "")
    })
}

#[test]
fn the_shipped_configuration_shows_the_defaults_and_every_rule() {
    let sections: Vec<_> = FEATURES
        .iter()
        .filter_map(|feature| feature.section())
        .collect();
    for section in &sections {
        assert!(
            TEMPLATE.contains(&format!("\n[{section}]\n")),
            "[{section}] is not documented"
        );
    }
    let (shipped, problems) = Source::new("", TEMPLATE).parse_without::<File>(&sections);
    assert!(problems.is_empty(), "{problems}");
    let shipped = shipped.unwrap();
    let usual = File::default();
    assert_eq!(
        file::Irc {
            server: None,
            channels: Vec::new(),
            ..shipped.irc
        },
        usual.irc
    );
    assert_eq!(
        (&shipped.game, shipped.limits, &shipped.storage),
        (&usual.game, usual.limits, &usual.storage)
    );
    for field in format!("{:#?}", usual.game)
        .lines()
        .filter_map(|line| line.trim().split_once(':'))
        // The last field is the theme's.
        .take_while(|field| field.0 != "grammar")
    {
        assert!(
            TEMPLATE.contains(&format!("\n{} = ", field.0)),
            "{} is not documented",
            field.0
        );
    }
}

#[test]
fn every_problem_is_listed_with_its_file_line_and_key_and_no_secret() {
    let config = b"theme = 't.toml'\n[irc]\nnik = 'x'\npassword = 123456\nadmins = [\n'account:a',\n'ann']\n\
                   [game]\nshield = 'soon'\ndie_sides = 1\n[monsters]\nfile = 'm.toml'\n[gaem]\nx = 1";
    let theme =
        b"[fight]\nhit = '{hero} {oops}'\nhti = 'x'\nkill = '{blow'\n[verbs]\nattack = 'heal'";
    let monsters =
        b"[[monster]]\nname = 'A'\nattack = 0\ndefense = 1\ncrit = 1\n\n[[monster]]\nname = 'B'\n\
                     [[monster]]\nname = 'no good'\nattack = 1\ndefense = 1\ncrit = 1";
    insta::assert_snapshot!(
        load(&[(FILE_NAME, config), ("t.toml", theme), ("m.toml", monsters)]).unwrap_err()
    );
}

#[test]
fn a_syntax_error_does_not_quote_its_line() {
    let error = load(&[(FILE_NAME, b"[irc.sasl]\npassword = hunter22")]).unwrap_err();
    assert!(
        error.starts_with("idlequest.toml, line 2: password: ") && !error.contains("hunter22"),
        "{error}"
    );
}

#[test]
fn files_work_as_people_save_them() {
    let text = "\u{FEFF}\r\n[irc]\r\n\r\nnick = 'Zoë'\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(load(&[(FILE_NAME, bytes)]).unwrap().nick(), "Zoë");
    }
    let error = load(&[(FILE_NAME, b"[irc]\nnick = 'Zo\xeb'")]).unwrap_err();
    assert_eq!(
        error,
        "idlequest.toml, line 2: is not valid UTF-8; save the file as UTF-8"
    );
    assert_eq!(
        load(&[(FILE_NAME, &vec![b'#'; (1 << 20) + 1])]).unwrap_err(),
        "idlequest.toml: is larger than 1 MiB"
    );
}

proptest::proptest! {
    #[test]
    fn any_theme_line_is_refused_or_can_be_said(line in "(\\{|\\}|@|!|hero|juice|rez|\\PC){0,12}") {
        let source = Source::new("t", &format!("[fight]\nrez_free = {}", toml::Value::from(line)));
        match Theme::load(Some(&source), &vocabulary(FEATURES), "!") {
            Ok(theme) => assert!(!theme.say(text::msg!(fight.rez_free, hero = "h", rises = "r")).is_empty()),
            Err(problems) => assert!(problems.to_string().starts_with("t, line 2: fight.rez_free: ")),
        }
    }

    #[test]
    fn any_configuration_is_loaded_or_blamed_on_a_line(
        text in "(\\[irc\\]|\\[game\\]|\\[\\[irc\\]\\]|irc\\.|nick|admins|shield|sasl|flood|theme| = |\n|\n|1|'x'|\\[|\\]|\\{|\\}|,){0,14}",
    ) {
        if let Err(error) = load(&[(FILE_NAME, text.as_bytes())]) {
            assert!(error.lines().all(|problem| problem.starts_with("idlequest.toml, line ")), "{error}");
        }
    }
}

#[test]
fn mistakes_in_relays_and_networks_are_listed_with_their_lines() {
    let cases = [
        (
            "[[irc.relay]]\nname = 'a'\nwho = 'account:b'\npattern = '(('",
            "line 4: irc.relay.pattern: is no regular expression",
        ),
        (
            "[[irc.relay]]\nname = 'a'\nwho = 'account:b'\npattern = '(?<name>.*)'",
            "line 4: irc.relay.pattern: needs the groups",
        ),
        (
            "[[irc.relay]]\nname = 'a'\nwho = 'Bridge'",
            "anyone can take a nick",
        ),
        (
            "[[irc.relay]]\nname = 'a b'\nwho = 'account:b'",
            "line 2: irc.relay.name: must be 1 to 20",
        ),
        (
            "[[network]]\nserver = 'a.example'",
            "line 1: network: needs a name",
        ),
        (
            "[[network]]\nname = 'a'\n[[network.relay]]\nname = 'A'\nwho = 'account:b'",
            "line 4: name: another network or relay",
        ),
    ];
    for (text, cause) in cases {
        let problems = load(&[(FILE_NAME, text.as_bytes())]).unwrap_err();
        assert!(problems.contains(cause), "{problems}");
    }
}
