//! The official download, against a server on the loopback interface.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;

use zip::write::SimpleFileOptions;

use super::*;

fn zip_holding(name: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().unix_permissions(0o755);
    zip.start_file(name, options).unwrap();
    zip.write_all(b"engine").unwrap();
    zip.finish().unwrap().into_inner()
}

fn sums_for(name: &str, bytes: &[u8]) -> Vec<u8> {
    let hash = hex::encode(Sha512::digest(bytes));
    format!("00  other.zip\n{hash}  {name}\n").into_bytes()
}

/// Serves the sums and one file, once each, and then goes away.
fn serve(sums: Vec<u8>, name: &str, file: Vec<u8>) -> Release {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let files = [("SHA512-SUMS.txt".to_owned(), sums), (name.into(), file)];
    std::thread::spawn(move || {
        for (name, body) in files {
            let (mut stream, _) = listener.accept().unwrap();
            let request: Vec<_> = BufReader::new(&stream)
                .lines()
                .map(Result::unwrap)
                .take_while(|line| !line.is_empty())
                .collect();
            let status = if request[0].contains(&name) { 200 } else { 404 };
            let length = body.len();
            write!(
                stream,
                "HTTP/1.1 {status} -\r\nContent-Length: {length}\r\n\r\n"
            )
            .unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    Release { url }
}

fn failed_install(release: &Release) -> String {
    let folder = tempfile::tempdir().unwrap();
    let error = release
        .editor(&Cache::at(folder.path().into()))
        .unwrap_err();
    let left: Vec<_> = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    assert_eq!(left, ["install.lock"]);
    format!("{error:#}")
}

#[test]
fn installs_the_editor_once() {
    let (archive, executable) = editor_files(OS, ARCH).unwrap();
    let zip = zip_holding(&executable);
    let release = serve(sums_for(&archive, &zip), &archive, zip);
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path().into());

    let installed = release.editor(&cache).unwrap();
    assert_eq!(fs::read(&installed).unwrap(), b"engine");
    assert!(which::which(&installed).is_ok(), "it is executable");
    assert_eq!(release.editor(&cache).unwrap(), installed);
}

#[test]
fn installs_the_template() {
    let archive = format!("Godot_v{VERSION}_export_templates.tpz");
    let zip = zip_holding("templates/linux_release.x86_64");
    let release = serve(sums_for(&archive, &zip), &archive, zip);
    let folder = tempfile::tempdir().unwrap();

    let installed = release.template(&Cache::at(folder.path().into()), "linux_release.x86_64");
    assert_eq!(fs::read(installed.unwrap()).unwrap(), b"engine");
}

#[test]
fn an_altered_download_installs_nothing() {
    let (archive, executable) = editor_files(OS, ARCH).unwrap();
    let sums = sums_for(&archive, b"something else");
    let release = serve(sums, &archive, zip_holding(&executable));
    assert!(failed_install(&release).contains("SHA-512 checksum"));
}

#[test]
fn an_unlisted_download_installs_nothing() {
    let release = serve(sums_for("elsewhere.zip", b""), "elsewhere.zip", vec![]);
    assert!(failed_install(&release).contains("does not list"));
}

#[test]
fn a_missing_download_is_named() {
    let (archive, _) = editor_files(OS, ARCH).unwrap();
    let release = serve(sums_for(&archive, b""), "elsewhere.zip", vec![]);
    let message = failed_install(&release);
    assert!(message.contains(&archive) && message.contains("404"));
}
