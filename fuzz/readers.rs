//! What the fuzz targets share. An input is a byte of options, a file and, after a form feed,
//! the file that goes with it. Any error is fine; a panic or a broken invariant is a fault.

use std::cell::RefCell;
use std::sync::Arc;

use modsift::MemoryHost;
use modsift::inputs::{Inputs, Loaded, NetworkOptions};
use modsift::model::Network;

/// The name of the first file.
pub const FILE: &str = "file";
/// The name of the second.
pub const COMPANION: &str = "companion";

/// One input, and a small human network to match it to.
pub struct Case<'a> {
    pub host: MemoryHost,
    pub inputs: &'a mut Inputs,
    pub network: &'a Loaded<Network>,
    pub companion: Option<String>,
    options: u8,
}

impl Case<'_> {
    /// One of eight switches.
    pub fn flag(&self, bit: u8) -> bool {
        self.options >> bit & 1 == 1
    }
}

thread_local! {
    static SHARED: RefCell<(Inputs, Arc<Loaded<Network>>)> = {
        let edges = "TP53\tMDM2\nTP53\tEGFR\nEGFR\tSEPTIN2\nKMT2A\tMYC\n";
        let host = MemoryHost::default().with(FILE, edges);
        let options = NetworkOptions { network: FILE.into(), ..NetworkOptions::default() };
        let mut inputs = Inputs::default();
        let network = inputs.network(&host, &options).unwrap();
        RefCell::new((inputs, network))
    };
}

/// Runs a target on one input.
pub fn with_case(input: &[u8], target: impl FnOnce(Case)) {
    let Some((&options, files)) = input.split_first() else { return };
    let mut files = files.splitn(2, |&byte| byte == b'\x0c');
    let (file, second) = (files.next().unwrap_or_default(), files.next());
    let host = MemoryHost::default().with(FILE, file).with(COMPANION, second.unwrap_or_default());
    let companion = second.map(|_| COMPANION.to_owned());
    SHARED.with_borrow_mut(|(inputs, network)| {
        target(Case { host, inputs, network, companion, options });
    });
}
