//! Data by reference.

use cardwright::conversation::{Conversation, Transcript};
use cardwright::{Engine, MAX_DATASET_BYTES, Options, Rendered, ToolFormat};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{assert_inert, canonical_block, notes, render, render_block, seeded, visible_text};

const HARVEST: &str = "month,farm,kg,price\nMay,Ash,40,1.50\nMay,Elm,25,2\nJune,Ash,90,1.25\n";
const FARMS: &str = "farm,kg,trees\nAsh,130,12\nElm,25,7\n";

/// The card of a block with the dataset `d`, or what the model is told instead.
fn with_data(content: impl Into<Vec<u8>>, block: &Value) -> Result<Rendered, String> {
    let options = Options::default().with_dataset("d", content);
    Engine::default().render_value(&json!({"blocks": [block]}), &options).map_err(|refusal| refusal.text())
}

/// The canonical block without its type. It must draw no note, and render to itself without the dataset.
fn filled(content: impl Into<Vec<u8>>, block: Value) -> Value {
    let rendered = with_data(content, &block).unwrap_or_else(|text| panic!("{text}"));
    assert_eq!(notes(&rendered), [""; 0], "{block}");
    let mut canonical = canonical_block(&rendered);
    assert_eq!(canonical_block(&render_block(canonical.clone())), canonical);
    canonical.as_object_mut().unwrap().shift_remove("type");
    canonical
}

fn table_of(content: impl Into<Vec<u8>>) -> Value {
    filled(content, json!({"type": "table", "from": "d"}))
}

#[track_caller]
fn assert_refused(content: impl Into<Vec<u8>>, block: Value, words: &str) {
    let text = with_data(content, &block).map(|card| canonical_block(&card)).unwrap_err();
    assert!(text.contains(words), "{text}");
}

#[test]
fn every_form_of_a_dataset_gives_the_same_table() {
    let utf16: Vec<u8> = "\u{feff}farm\tkg\r\nÅs\t130\r\nElm\t\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "farm,kg\nÅs,130\nElm,",
        "\u{feff}farm;kg\r\n;\r\n\"Ås\";130\r\n\r\nElm\r\n",
        "sep=|\nfarm|kg\nÅs|130\nElm|\n",
        "```csv\nfarm,kg\nÅs,130\nElm,\n```",
        "| farm | kg |\n|---|--:|\n| Ås | 130 |\n| Elm | |\n",
        "Harvest report,,\n,,\nfarm, kg,\nÅs, 130,\nElm,,\n",
        r#"[{"farm": "Ås", "kg": 130}, {"farm": "Elm"}]"#,
        r#"{"columns": ["farm", {"name": "kg"}], "rows": [["\u00c5s", 130], {"kg": null, "farm": "Elm"}]}"#,
        r#"{"count": 2, "results": [{"farm": "Ås", "kg": 130}, {"farm": "Elm"}]}"#,
        "{\"farm\": \"Ås\", \"kg\": 130}\n{\"farm\": \"Elm\"}\n",
    ];
    for content in texts.map(Vec::from).into_iter().chain([utf16]) {
        let name = String::from_utf8_lossy(&content).into_owned();
        assert_eq!(
            table_of(content),
            json!({"columns": ["farm", "kg"], "rows": [["Ås", 130], ["Elm", null]]}),
            "{name}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_surely_names_the_cause() {
    let table = || json!({"type": "table", "from": "d"});
    assert_refused("a,b;c\n1,2;3\n", table(), "commas and semicolons");
    assert_refused("a,b\n1,2\n\n3,4,5\n", table(), "line 4 has 3 cells");
    assert_refused("a,b\n1,\"2\n3,4\n", table(), "quote on line 2");
    assert_refused(b"a,b\ncaf\xe9,1\n".to_vec(), table(), "line 2 is not UTF-8");
    assert_refused(vec![b'a'; MAX_DATASET_BYTES + 1], table(), "limit of 32 MiB");
    assert_refused(
        "a;b\nx;1.250\ny;900\n",
        json!({"type": "bars", "from": "d"}),
        "\"1.250\" in the column \"b\" is ambiguous",
    );
}

#[test]
fn cells_are_literal() {
    let cells = ["**a**", "[x](https://example.com)", "`c`", "<br>", "$x^2$", "007", "1.50", "null"];
    let rows: Vec<_> = cells.iter().map(|cell| json!({"**k**": cell, "n": 1})).collect();
    for block_type in ["table", "bars"] {
        let page = with_data(json!(rows).to_string(), &json!({"type": block_type, "from": "d"})).unwrap().fragment();
        let text = visible_text(&page);
        assert!(cells.iter().all(|cell| text.contains(cell)) && !page.contains("href="), "{text}");
        assert!(block_type != "table" || text.contains("**k**"));
    }
    assert_eq!(table_of("id\n12345678901234567890123\n")["rows"], json!([["12345678901234567890123"]]));
}

#[test]
fn a_cell_gains_no_backslash_when_its_card_is_read_again() {
    let data = "\"C:\temp\",n\n\"$a\to b$\",1\n\"one\ntwo\tthree\",2\n";
    assert_eq!(table_of(data), json!({"columns": ["C: emp", "n"], "rows": [["$a o b$", 1], ["one\ntwo\tthree", 2]]}));
    let bars = filled("fruit,kg\nsome\times,1\n", json!({"type": "bars", "from": "d"}));
    assert_eq!(bars["items"], json!([{"label": "some imes", "value": 1}]));
}

#[test]
fn each_block_gets_its_own_fields() {
    let by_farm = json!({"data": "d", "y": "kg", "by": "farm"});
    let series = json!([{"name": "Ash", "values": [40, 90]}, {"name": "Elm", "values": [25, null]}]);
    for block_type in ["sparkline", "bars"] {
        let block = filled(HARVEST, json!({"type": block_type, "from": by_farm}));
        assert_eq!(block, json!({"labels": ["May", "June"], "series": series}));
    }
    let items = json!({"items": [{"label": "Ash", "value": 12}, {"label": "Elm", "value": 7}]});
    for block_type in ["bars", "pie", "heatmap"] {
        assert_eq!(filled(FARMS, json!({"type": block_type, "from": {"data": "d", "y": "trees"}})), items);
    }
    let both = filled(FARMS, json!({"type": "bars", "from": "d", "series": [{"name": "trees", "tone": "success"}]}));
    assert_eq!(
        both["series"],
        json!([{"name": "kg", "values": [130, 25]}, {"name": "trees", "values": [12, 7], "tone": "success"}])
    );
    let money = filled("Hof;Preis\nAsh;1.250 €\nElm;9,5 €\nOak;n/a\n", json!({"type": "sparkline", "from": "d"}));
    assert_eq!(money, json!({"values": [1250, 9.5, null], "labels": ["Ash", "Elm", "Oak"], "unit": "€"}));
}

#[test]
fn content_and_panes_take_data_too() {
    let from = json!({"from": {"data": "d", "y": "kg"}});
    let content = json!({"table": {"from": "d"}, "series": from, "sections": [{"heading": "A", "breakdown": from}, {"heading": "B", "series": from}]});
    let payload = json!({"content": content, "datasets": {"d": FARMS}});
    assert!(jsonschema::is_valid(&Engine::default().schema("card").unwrap(), &payload));
    let rendered = render(&payload);
    assert_eq!(notes(&rendered), [""; 0]);
    assert_eq!(rendered.report().types.as_deref().unwrap(), ["table", "bars", "columns"]);
    assert!(!json!(rendered.card()).to_string().contains("datasets"));
    let compared =
        json!({"content": {"series": {"from": "d", "kind": "compare"}}, "datasets": {"d": "n,ms\n1,9\n2,17\n64,310"}});
    assert_eq!(canonical_block(&render(&compared))["items"][2], json!({"label": "64", "value": 310}));
}

#[test]
fn rows_are_sorted_by_what_they_mean_and_limits_apply_afterwards() {
    let top = |content: &str, sort: &str| {
        filled(content, json!({"type": "table", "from": {"data": "d", "columns": ["v"], "sort": sort, "limit": 2}}))["rows"].take()
    };
    assert_eq!(top("v\n46s\n15m 4s\n2m\n", "-v"), json!([["15m 4s"], ["2m"]]));
    assert_eq!(top("v\nnode10\nNode9\nnode1\n", "v"), json!([["node1"], ["Node9"]]));
    let long = (0..3000).fold("v\n".to_owned(), |text, number| format!("{text}{}\n", number * 7 % 3000));
    assert_eq!(top(&long, "-v"), json!([[2999], [2998]]));
    assert_refused(long, json!({"type": "table", "from": "d"}), "3,000 rows are over the limit of 2,000");
    assert_refused("v\n$5\n€4\n", json!({"type": "table", "from": {"data": "d", "sort": "v"}}), "several currencies");
}

#[test]
fn a_fault_names_what_exists() {
    let bars = |from: Value| json!({"type": "bars", "from": from});
    assert_refused(FARMS, bars("sales".into()), "no dataset \"sales\"; the datasets are \"d\"");
    assert_refused(FARMS, bars(json!({"data": "d", "y": "tons"})), "the columns are \"farm\", \"kg\", \"trees\"");
    assert_refused(HARVEST, bars(json!({"data": "d", "y": "kg"})), "two rows have \"May\" in \"month\"");
    assert_refused(FARMS, bars(json!({"data": "d", "where": "kg > 30"})), "neither filters nor sums");
}

#[test]
fn a_small_payload_cannot_make_a_card_that_is_too_large_to_send() {
    let wide = format!("text\n{}", format!("{}\n", "word ".repeat(120)).repeat(2000));
    let tables = json!({"blocks": vec![json!({"type": "table", "from": "d"}); 2]});
    let rendered = Engine::default().render_value(&tables, &Options::default().with_dataset("d", wide)).unwrap();
    assert!(rendered.report().blocks == Some(1) && rendered.text().contains("limit of 2 MiB"));
}

#[test]
fn a_streamed_block_waits_for_its_dataset() {
    let start = r#"{"blocks": [{"type": "table", "from": "d"}], "datasets": {"d": [{"a": 1}, {"a""#;
    let rendered = Engine::default().render(start, &Options::default().with_partial(true)).unwrap();
    assert_eq!((rendered.report().blocks, rendered.report().dropped.len()), (Some(0), 0));
}

#[test]
fn in_a_transcript_a_dataset_is_the_latest_earlier_result_of_its_tool() {
    let call = |id: &str, name: &str, arguments: &str| json!({"role": "assistant", "tool_calls": [{"id": id, "function": {"name": name, "arguments": arguments}}]});
    let query = |id: &str, result: &str| {
        [call(id, "mcp__farm__harvest", "{}"), json!({"role": "tool", "tool_call_id": id, "content": result})]
    };
    let show = |id: &str| [call(id, "render_ui", r#"{"content": {"table": {"from": "harvest"}}}"#)];
    let messages = [
        &query("1", "farm\nAsh")[..],
        &query("2", r#"[{"farm": "Elm"}]"#),
        &show("3"),
        &query("4", "farm\nOak"),
        &show("5"),
        &query("6", "Error: no connection"),
        &show("7"),
    ];
    let transcript = Transcript::read(json!(messages.concat()).to_string()).unwrap();
    let conversation = Conversation::replay(&Engine::default(), &Options::default(), &transcript);
    let turn = &conversation.view().turns[0];
    let shown: Vec<_> = turn.answer.iter().map(|card| visible_text(&card.html).trim().to_owned()).collect();
    assert_eq!(shown, ["farmElm", "farmOak"]);
    assert!(turn.process[0].result.dropped[0].detail.contains("no dataset \"harvest\""));
}

#[test]
fn a_chart_of_500_rows_takes_the_model_under_60_tokens_and_the_offer_at_most_40() {
    let tokenizer = tiktoken_rs::o200k_base().unwrap();
    let count = |text: &str| tokenizer.encode_ordinary(text).len();
    let rows: Vec<_> = (0..500).map(|row| json!({"day": row / 2, "region": row % 2, "revenue": row})).collect();
    let payload = r#"{"title": "Revenue by region", "blocks": [{"type": "sparkline", "from": {"data": "sales", "x": "day", "y": "revenue", "by": "region"}}]}"#;
    let rendered =
        Engine::default().render(payload, &Options::default().with_dataset("sales", json!(rows).to_string())).unwrap();
    assert_eq!(canonical_block(&rendered)["series"][1]["values"][249], 499);
    let tools = |engine: Engine| json!(engine.tools(ToolFormat::Mcp)).to_string();
    let (plain, offering) =
        (tools(Engine::default()), tools(Engine::default().offering_datasets("tool whose last result has it")));
    assert!(!plain.contains("from:{") && offering.contains("from:{"));
    let (chart, offer) = (count(payload), count(&offering) - count(&plain));
    println!("the chart: {chart} tokens; its rows: {}; the offer: {offer}", count(&json!(rows).to_string()));
    assert!(chart < 60 && offer <= 40);
}

#[cfg(feature = "cli")]
#[test]
fn the_command_line_names_files() {
    let desk = crate::desk::Desk::new();
    desk.write("farms.csv", FARMS);
    desk.write("card.json", r#"{"content": {"table": {"from": "farms"}}}"#);
    assert!(desk.run("render card.json -f markdown --data farms=farms.csv").out.contains("| Elm | 25 | 7 |"));
    desk.run("check card.json --data farms=farms.csv").assert(0, "");
    desk.run("render card.json --data farms=none.csv").assert(2, "none.csv");
    desk.run("render card.json --data farms=farms.csv -o farms.csv").assert(2, "both read and written");
}

#[cfg(all(feature = "cli", feature = "mcp", unix))]
#[test]
fn the_mcp_server_reads_its_folder_and_nothing_outside_it() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let desk = crate::desk::Desk::new();
    std::fs::create_dir_all(desk.path("data/old")).unwrap();
    for name in ["data/farms.csv", "data/old/farms.tsv", "data/.hidden.csv", "data/notes.md", "outside.csv"] {
        desk.write(name, FARMS);
    }
    for (link, target) in [("data/out.csv", "outside.csv"), ("data/up", "."), ("data/in.csv", "data/farms.csv")] {
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
    }
    let mut command = desk.command("mcp --data-dir data");
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, mut lines) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let mut id = 0;
    let mut ask = |method: &str, params: Value| {
        id += 1;
        writeln!(input, "{}", json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})).unwrap();
        lines.next().unwrap().unwrap()
    };
    ask(
        "initialize",
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}),
    );
    assert!(ask("tools/list", json!({})).contains("from:{data:file name"));
    let mut show = |name: &str| {
        ask("tools/call", json!({"name": "render_ui", "arguments": {"blocks": [{"type": "table", "from": name}]}}))
    };
    for name in ["farms", "farms.csv", "old/farms", "in"] {
        assert!(show(name).contains("| Elm | 25 | 7 |"), "{name}");
    }
    let absolute = desk.path("outside.csv");
    for name in
        ["../outside.csv", "old/../../outside", absolute.to_str().unwrap(), "out", "up/outside", ".hidden", "notes.md"]
    {
        assert!(show(name).contains(r#"the datasets are \"farms.csv\", \"in.csv\""#), "{name}");
    }
    drop(input);
    server.wait().unwrap();
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_table_shows_the_cells_that_were_saved(rows in prop::collection::vec(["x[a*`\\[\\]<,;\"\\\\0é~$]{0,6}", "[0-9.,]{1,5}"], 1..5)) {
        let mut saved = csv::Writer::from_writer(b"name,value\n".to_vec());
        rows.iter().for_each(|row| saved.write_record(row).unwrap());
        let page = with_data(saved.into_inner().unwrap(), &json!({"type": "table", "from": "d"})).unwrap().fragment();
        assert_inert(&page);
        prop_assert_eq!(visible_text(&page).trim().to_owned(), format!("namevalue{}", rows.concat().concat()));
    }

    #[test]
    fn a_limit_takes_the_start_of_the_whole_order(mut values in prop::collection::vec(-50..50_i32, 1..300), limit in 1..20_usize) {
        let content = values.iter().fold("v\n".to_owned(), |text, value| format!("{text}{value}\n"));
        let block = filled(content, json!({"type": "sparkline", "from": {"data": "d", "sort": "-v", "limit": limit}}));
        values.sort_by(|a, b| b.cmp(a));
        values.truncate(limit);
        prop_assert_eq!(block, json!({"values": values}));
    }
}
