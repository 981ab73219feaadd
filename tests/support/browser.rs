//! Drives Chromium at the size of a phone, through chromedriver. See https://www.w3.org/TR/webdriver2/.

use std::path::Path;

use base64::Engine;
use serde_json::{Value, json};

use super::http::send;
use super::process::{Home, Process};

const AXE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/target/axe/node_modules/axe-core/axe.min.js"
);

pub struct Browser {
    address: String,
    session: String,
    _driver: Process,
}

impl Browser {
    pub fn start(home: &Home, has_scripts: bool) -> Self {
        let driver = Process::spawn(home.command("chromedriver").arg("--port=0"));
        let started = driver.expect_output("started successfully on port");
        let port = started
            .rsplit(' ')
            .next()
            .unwrap()
            .trim()
            .trim_end_matches('.');
        let mut browser = Self {
            address: format!("127.0.0.1:{port}"),
            session: String::new(),
            _driver: driver,
        };
        let mut args = vec![
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
        ];
        args.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        args.extend(
            rustix::process::geteuid()
                .is_root()
                .then_some("--no-sandbox"),
        );
        let options = json!({
            "args": args,
            "prefs": { "profile.managed_default_content_settings.javascript": if has_scripts { 1 } else { 2 } },
        });
        let session = browser.call(
            "POST",
            "",
            json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": options } } }),
        );
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser.resize(360);
        browser
    }

    fn call(&self, method: &str, path: &str, body: Value) -> Value {
        let start = format!("{method} /session{}{path}", self.session);
        let body = if method == "POST" {
            body.to_string()
        } else {
            String::new()
        };
        let response = send(
            &self.address,
            &start,
            "Content-Type: application/json\r\n",
            &body,
        );
        assert_eq!(response.status, 200, "{path}: {}", response.body);
        serde_json::from_str::<Value>(&response.body).unwrap()["value"].take()
    }

    fn devtools(&self, command: &str, params: Value) -> Value {
        self.call(
            "POST",
            "/goog/cdp/execute",
            json!({ "cmd": command, "params": params }),
        )
    }

    pub fn resize(&self, width: u32) {
        let metrics =
            json!({ "width": width, "height": 740, "deviceScaleFactor": 1, "mobile": width < 600 });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    pub fn open(&self, url: &str) {
        self.call("POST", "/url", json!({ "url": url }));
    }

    pub fn reload(&self) {
        self.call("POST", "/refresh", json!({}));
    }

    fn find(&self, xpath: &str) -> String {
        let found = self.call(
            "POST",
            "/element",
            json!({ "using": "xpath", "value": xpath }),
        );
        format!(
            "/element/{}",
            found
                .as_object()
                .unwrap()
                .values()
                .next()
                .unwrap()
                .as_str()
                .unwrap()
        )
    }

    pub fn click(&self, xpath: &str) {
        self.call("POST", &format!("{}/click", self.find(xpath)), json!({}));
    }

    /// Clicks something that loads a page, and waits for that page.
    pub fn follow(&self, xpath: &str) {
        let page =
            || self.run("return performance.timeOrigin * (document.readyState == 'complete')");
        let before = page();
        self.click(xpath);
        for _ in 0..600 {
            if ![&before, &json!(0)].contains(&&page()) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        panic!("{xpath} loaded no page");
    }

    /// Taps the first button with this text, and returns the text of the page that follows.
    pub fn tap(&self, label: &str) -> String {
        self.follow(&format!("//button[contains(., '{label}')]"));
        self.text()
    }

    pub fn fill(&self, xpath: &str, text: &str) {
        self.call(
            "POST",
            &format!("{}/value", self.find(xpath)),
            json!({ "text": text }),
        );
    }

    pub fn text(&self) -> String {
        self.run("return document.body.textContent")
            .as_str()
            .unwrap()
            .into()
    }

    pub fn run(&self, script: &str) -> Value {
        self.call(
            "POST",
            "/execute/sync",
            json!({ "script": script, "args": [] }),
        )
    }

    /// Fails on anything that axe-core finds serious, in light or dark. Leaves screenshots in `target/tmp/screens`.
    pub fn audit(&self, name: &str) {
        self.run(&std::fs::read_to_string(AXE).expect("`.ci/run` installs axe-core"));
        for scheme in ["dark", "light"] {
            self.devtools(
                "Emulation.setEmulatedMedia",
                json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] }),
            );
            self.photograph(&format!("{name}-{scheme}"));
            let found = self.run(
                "return axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations
                    .filter(({ impact }) => impact == 'serious' || impact == 'critical')
                    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`))",
            );
            assert_eq!(found, json!([]), "{name}, {scheme}");
        }
        assert_eq!(self.run("return document.documentElement.scrollWidth <= visualViewport.width * visualViewport.scale + 1"), true, "{name}");
    }

    fn photograph(&self, name: &str) {
        let size = self.run(
            "return [document.documentElement.scrollWidth, document.documentElement.scrollHeight]",
        );
        let clip = json!({ "x": 0, "y": 0, "width": size[0], "height": size[1], "scale": 1 });
        let shot = self.devtools(
            "Page.captureScreenshot",
            json!({ "captureBeyondViewport": true, "clip": clip }),
        );
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens");
        std::fs::create_dir_all(&folder).unwrap();
        let png = base64::engine::general_purpose::STANDARD.decode(shot["data"].as_str().unwrap());
        std::fs::write(folder.join(format!("{name}.png")), png.unwrap()).unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        send(
            &self.address,
            &format!("DELETE /session{}", self.session),
            "Accept: application/json\r\n",
            "",
        );
    }
}
