//! The functions that the web page calls. A browser owns its event loop, so `main` returns once the first screen is
//! open, and `web/page/session.js` then hands over input and asks for frames.

use super::decoder::Decoder;
use super::driver::Driver;
use crate::content::text::printable;
use crate::ui::app::App;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::time::Instant;

thread_local! {
    static DRIVER: RefCell<Option<Driver>> = const { RefCell::new(None) };
    /// The last reply, which must outlive the call that returned it.
    static REPLY: RefCell<CString> = RefCell::default();
}

/// The page always has a screen to draw on.
pub(in crate::ui) fn require() -> anyhow::Result<()> {
    Ok(())
}

pub(in crate::ui) fn drive(app: App) -> anyhow::Result<()> {
    DRIVER.set(Some(Driver::new(app)));
    Ok(())
}

fn with_driver<T>(action: impl FnOnce(&mut Driver) -> T) -> T {
    DRIVER.with_borrow_mut(|driver| action(driver.as_mut().expect("the page calls `main` first")))
}

/// Returns JSON text that lasts until the next reply.
fn reply(value: &Value) -> *const c_char {
    REPLY.with_borrow_mut(|reply| {
        *reply = CString::new(value.to_string()).expect("JSON escapes every NUL");
        reply.as_ptr()
    })
}

/// Handles keys, clicks or a paste, as xterm.js encodes them.
///
/// # Safety
/// `text` must point to a string that ends with NUL.
#[unsafe(no_mangle)]
unsafe extern "C" fn hushfire_input(text: *const c_char, milliseconds_ago: f64) {
    // SAFETY: the caller has promised it.
    let bytes = unsafe { CStr::from_ptr(text) }.to_bytes();
    let mut decoder = Decoder::default();
    let mut events = decoder.decode(bytes);
    // xterm.js never splits a sequence, so there is nothing to wait for.
    if decoder.may_be_esc() {
        events.extend(decoder.time_out());
    }
    let (now, age) = (
        Instant::now(),
        std::time::Duration::from_secs_f64(milliseconds_ago.max(0.0) / 1e3),
    );
    let at = now.checked_sub(age).unwrap_or(now);
    with_driver(|driver| {
        events
            .into_iter()
            .for_each(|event| driver.handle(event, at))
    });
}

#[unsafe(no_mangle)]
extern "C" fn hushfire_tick() {
    with_driver(|driver| driver.app.tick());
}

#[unsafe(no_mangle)]
extern "C" fn hushfire_save() {
    with_driver(|driver| driver.app.save());
}

#[unsafe(no_mangle)]
extern "C" fn hushfire_resize(columns: u16, rows: u16) {
    with_driver(|driver| driver.resize((columns, rows)));
}

/// Draws a frame. `web/page/game.js` declares the shape of the reply.
#[unsafe(no_mangle)]
extern "C" fn hushfire_frame(columns: u16, rows: u16) -> *const c_char {
    reply(&with_driver(|driver| {
        let failure = driver.app.failure();
        if failure.is_some() || !driver.app.is_open() {
            driver.app.close();
            let farewell = failure.or(driver.app.cx.notice.take()).unwrap_or_default();
            return json!({ "farewell": printable(&farewell) });
        }
        let bytes = driver
            .frame(columns, rows)
            .expect("writing to memory cannot fail");
        json!({
            "text": String::from_utf8_lossy(&bytes),
            "mouse": driver.app.cx.settings.mouse,
            "pace": driver.app.pace().map(|pace| pace.as_secs_f64() * 1e3),
        })
    }))
}

/// Replies with the options of a link to what is on screen, or with the reason that there can be no link.
#[unsafe(no_mangle)]
extern "C" fn hushfire_link() -> *const c_char {
    reply(&with_driver(|driver| match driver.app.link() {
        Ok(link) => json!({ "options": link.options }),
        Err(reason) => json!({ "reason": reason }),
    }))
}
