//! Modern fake timers: the functions, `Date` and `performance` that stand in for the real ones.

use std::cell::Cell;

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsBigInt, JsObject, JsResult, JsValue};
use vuelet_engine::event_loop::{self, TimerId};
use vuelet_engine::js::{self, arg};

use super::clock::{Clock, FIRST_ID, Kind, Pace, Timer};
use super::{FUNCTIONS, TIMER_LIMIT, holder, real, real_now};
use crate::value::{Inspect, array, callback, error};

const KINDS: [Kind; 5] = [Kind::Timeout, Kind::Interval, Kind::Immediate, Kind::AnimationFrame, Kind::IdleCallback];
const IDLE_MS: f64 = 50.0;
const DEFAULT_ADVANCE_MS: f64 = 20.0;

/// Ids go on counting from one clock to the next, so a stale id clears nothing.
#[derive(Default)]
struct Issued(Cell<u64>);

/// An installed clock.
pub(super) struct Modern {
    pub clock: Clock,
    replaced: Vec<(JsObject, &'static str, PropertyDescriptor)>,
    /// What moves the clock under `advanceTimers`.
    driver: Option<TimerId>,
}

/// A time given as a number or a `Date`.
pub(super) fn epoch(time: &JsValue, cx: &mut Context) -> JsResult<f64> {
    if time.prop("getTime", cx)?.is_callable() {
        return time.invoke("getTime", &[], cx)?.to_number(cx);
    }
    let number = if time.to_boolean() { time.as_number() } else { Some(0.0) };
    number.ok_or_else(|| js::type_error("now should be milliseconds since UNIX epoch"))
}

impl Modern {
    pub(super) fn install(options: &JsValue, cx: &mut Context) -> JsResult<Self> {
        let now = options.prop("now", cx)?;
        let start = if now.is_null_or_undefined() { real_now(cx) } else { epoch(&now, cx)? };
        let limit = Some(options.prop("timerLimit", cx)?.to_length(cx)? as usize).filter(|&limit| limit > 0);
        let clock = Clock::new(start, limit.unwrap_or(TIMER_LIMIT));
        let kept: Vec<String> = options.prop("doNotFake", cx)?.items(cx)?.iter().filter_map(Inspect::as_text).collect();

        // Libraries tell fake timers by their `clock` property.
        let mark = js::object(cx);
        js::define_accessor(&mark, "now", reader(&clock, |clock| clock.now().into(), cx).as_object(), None, js::PLAIN);
        let mut replaced = Vec::new();
        for name in
            FUNCTIONS.into_iter().chain(["Date", "performance"]).filter(|name| !kept.iter().any(|kept| kept == name))
        {
            let Some(holder) = holder(name, cx)?.as_object() else { continue };
            let Some(descriptor) = js::own_property(&holder, name, cx)? else { continue };
            let original = js::get(&holder, name, cx)?;
            let fake = match name {
                "Date" => date(&clock, &original, cx)?,
                "performance" => performance(&clock, &original, cx)?,
                _ if real(name, cx).is_some() => function(name, &clock, original, cx),
                _ => continue,
            };
            js::put(&fake, "clock", mark.clone());
            if descriptor.is_data_descriptor() || descriptor.configurable() != Some(true) {
                js::set(&holder, name, fake, cx)?;
            } else {
                js::put(&holder, name, fake);
            }
            replaced.push((holder, name, descriptor));
        }

        let advance = options.prop("advanceTimers", cx)?;
        let driver = advance.to_boolean().then(|| {
            let (clock, step) = (clock.clone(), advance.as_number().unwrap_or(DEFAULT_ADVANCE_MS));
            event_loop::set_interval(cx, step, move |cx| clock.tick(step, Pace::AtOnce, cx))
        });
        Ok(Self { clock, replaced, driver })
    }

    pub(super) fn uninstall(self, cx: &mut Context) -> JsResult<()> {
        self.driver.into_iter().for_each(|driver| event_loop::clear_timer(cx, driver));
        self.replaced.into_iter().try_for_each(|(holder, name, descriptor)| {
            holder.define_property_or_throw(js::Key::into_key(name), descriptor, cx).map(drop)
        })
    }
}

fn reader(clock: &Clock, read: fn(&Clock) -> JsValue, cx: &Context) -> JsValue {
    callback(clock.clone(), move |_, clock, _| Ok(read(clock)), cx)
}

fn function(name: &'static str, clock: &Clock, original: JsValue, cx: &Context) -> JsObject {
    let kind = KINDS.into_iter().find(|kind| kind.functions().contains(&name));
    let body = move |_: &JsValue, args: &[JsValue], (clock, original): &(Clock, JsValue), cx: &mut Context| match kind {
        Some(kind) if kind.functions()[0] == name => set(clock, kind, args, cx),
        Some(kind) => match arg(args, 0).to_number(cx)? {
            _ if !arg(args, 0).to_boolean() => Ok(JsValue::undefined()),
            id if id >= FIRST_ID as f64 => clock.clear(id as u64, kind).map(|()| JsValue::undefined()),
            _ => original.run(args, cx),
        },
        None if name == "hrtime" => hrtime(clock, arg(args, 0), cx),
        None => {
            clock.add_job(
                arg(args, 0).clone(),
                if name == "nextTick" { js::rest(args, 1).to_vec() } else { Vec::new() },
            );
            Ok(JsValue::undefined())
        }
    };
    let function = js::closure(name, 1, (clock.clone(), original), body, cx);
    if name == "hrtime" {
        js::put(&function, "bigint", reader(clock, |clock| JsBigInt::from((clock.uptime() * 1e6) as i64).into(), cx));
    }
    function
}

fn set(clock: &Clock, kind: Kind, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (callback, asked) = (arg(args, 0).clone(), arg(args, 1));
    if callback.is_undefined() {
        return Err(error("Callback must be provided to timer calls"));
    }
    let delay = match kind {
        Kind::Timeout | Kind::Interval if asked.is_number() => asked.to_number(cx)?,
        Kind::Timeout | Kind::Interval => {
            cx.intrinsics().objects().parse_int().call(asked, &[asked.clone(), 10.into()], cx)?.to_number(cx)?
        }
        Kind::Immediate => 0.0,
        Kind::AnimationFrame => clock.until_next_frame(),
        Kind::IdleCallback => asked.to_number(cx)?.min(if clock.count() > 0 { IDLE_MS } else { 0.0 }),
    };
    let whole = match delay {
        _ if !delay.is_finite() => 0,
        _ if delay > f64::from(i32::MAX) => 1,
        _ => delay.max(0.0) as i64,
    };
    let issued = js::state::<Issued>(cx);
    let id = FIRST_ID + issued.0.replace(issued.0.get() + 1);
    let args = js::rest(args, if kind == Kind::Immediate { 1 } else { 2 }).to_vec();
    clock.add(
        id,
        whole,
        Timer { kind, callback, args, period: (kind == Kind::Interval && delay.is_finite()).then_some(whole) },
    );
    Ok((id as f64).into())
}

fn hrtime(clock: &Clock, since: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let mut nanos = (clock.uptime() * 1e6).round();
    if since.is_array(cx) {
        nanos -= since.prop(0, cx)?.to_number(cx)? * 1e9 + since.prop(1, cx)?.to_number(cx)?;
    }
    Ok(array([nanos.div_euclid(1e9).into(), nanos.rem_euclid(1e9).into()], cx))
}

/// A `Date` that makes real dates, and reads the present from the clock.
fn date(clock: &Clock, original: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
    let body = |this: &JsValue,
                new_target: &JsValue,
                args: &[JsValue],
                (clock, class): &(Clock, JsValue),
                cx: &mut Context| {
        let (now, class_object) = ([clock.now().into()], class.to_object(cx)?);
        if new_target.is_undefined() && !this.instance_of(class, cx)? {
            return JsValue::from(class_object.construct(&now, None, cx)?).invoke("toString", &[], cx);
        }
        Ok(class_object
            .construct(if args.is_empty() { &now } else { args }, new_target.as_object().as_ref(), cx)?
            .into())
    };
    let fake = js::constructible("ClockDate", 7, (clock.clone(), real_date(cx)?), body, cx)?;
    fake.copy_data_properties(original, Vec::<u32>::new(), cx)?;
    for key in ["prototype", "parse", "UTC"] {
        js::set(&fake, key, original.prop(key, cx)?, cx)?;
    }
    js::put(&fake, "now", reader(clock, |clock| clock.now().into(), cx));
    js::put(&fake, "toString", callback(original.clone(), |_, original, cx| original.invoke("toString", &[], cx), cx));
    js::put(&fake, "isFake", true);
    Ok(fake)
}

/// The environment's own `Date`, whatever a test has put in the global's place.
fn real_date(cx: &mut Context) -> JsResult<JsValue> {
    js::get(&cx.intrinsics().constructors().date().prototype(), "constructor", cx)
}

/// A `performance` whose other methods do nothing.
fn performance(clock: &Clock, original: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
    let fake = js::object(cx);
    for key in js::for_in_keys(&original.to_object(cx)?, cx)? {
        let lists = js::text(&js::key_string(&key)).starts_with("getEntries");
        js::put(
            &fake,
            key,
            callback((), move |_, (), cx| Ok(if lists { array([], cx) } else { JsValue::undefined() }), cx),
        );
    }
    js::put(&fake, "now", reader(clock, |clock| clock.uptime().into(), cx));
    Ok(fake)
}
