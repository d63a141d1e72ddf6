//! The interfaces that derive from `Event`, as a table of their members.

use boa_engine::{Context, JsResult, JsString, JsValue};
use vuelet_engine::js;

use self::Type::{Any, Array, Boolean, Coordinate, Double, Long, NullableString, Object, Text, Unsigned};
use super::{Event, event};
use crate::Browser;
use crate::bindings::{Args, Builder, Error, Fallible, Interface, member};

/// How a member of an init dictionary is converted.
#[derive(Clone, Copy)]
enum Type {
    Any,
    Array,
    Boolean,
    /// Whole in jsdom 20.
    Coordinate,
    Double,
    Long,
    NullableString,
    /// An instance of the named interface, or null.
    Object(&'static str),
    Text,
    Unsigned,
}

impl Type {
    fn default(self, cx: &mut Context) -> JsValue {
        match self {
            Any | NullableString | Object(_) => JsValue::null(),
            Array => js::array::<JsValue>([], cx).into(),
            Boolean => false.into(),
            Coordinate | Double | Long | Unsigned => 0.into(),
            Text => JsString::default().into(),
        }
    }

    fn convert(self, name: &str, value: &JsValue, args: Args<'_>, cx: &mut Context) -> JsResult<JsValue> {
        Ok(match self {
            _ if value.is_undefined() => self.default(cx),
            Object(class) if !value.is_null() && !is_instance(value, class, cx)? => {
                return Err(args.error(&format!("member {name} is not of type {class}.")));
            }
            Any | Array | Object(_) => value.clone(),
            NullableString if value.is_null() => JsValue::null(),
            NullableString | Text => value.to_string(cx)?.into(),
            Boolean => value.to_boolean().into(),
            Coordinate if Browser::of(cx).options().legacy_jsdom => value.to_i32(cx)?.into(),
            Coordinate | Double => value.to_number(cx)?.into(),
            Long => value.to_i32(cx)?.into(),
            Unsigned => value.to_u32(cx)?.into(),
        })
    }
}

fn is_instance(value: &JsValue, class: &str, cx: &mut Context) -> JsResult<bool> {
    value.instance_of(&js::intrinsic(class, cx)?.into(), cx)
}

type Fields = &'static [(&'static str, Type)];

macro_rules! events {
    ($($id:ident $name:literal $parent:expr, [$($field:literal: $type:expr),*], $more:expr;)*) => {
        $(pub(crate) static $id: Interface = Interface::new($name, $parent, |builder| {
            define_fields(builder);
            let more: fn(&Builder<'_>) = $more;
            more(builder);
        })
        .constructor(1, |new_target, args, cx| construct(&$id, new_target, args, cx));)*

        /// `Event` and all that derive from it.
        pub(crate) static EVENT_CLASSES: &[&Interface] = &[$(&$id),*];

        fn own_fields(interface: &Interface) -> Fields {
            match interface.name {
                $($name => &[$(($field, $type)),*],)*
                _ => &[],
            }
        }
    };
}

events! {
    EVENT "Event" None, [], event::members;
    CLOSE_EVENT "CloseEvent" Some(&EVENT), ["wasClean": Boolean, "code": Unsigned, "reason": Text], |_| {};
    CUSTOM_EVENT "CustomEvent" Some(&EVENT), ["detail": Any], |it| initializer(it, "initCustomEvent", "detail");
    MESSAGE_EVENT "MessageEvent" Some(&EVENT),
        ["data": Any, "origin": Text, "lastEventId": Text, "source": Any, "ports": Array],
        |it| initializer(it, "initMessageEvent", "data origin lastEventId source ports");
    ERROR_EVENT "ErrorEvent" Some(&EVENT),
        ["message": Text, "filename": Text, "lineno": Unsigned, "colno": Unsigned, "error": Any], |_| {};
    HASH_CHANGE_EVENT "HashChangeEvent" Some(&EVENT), ["oldURL": Text, "newURL": Text], |_| {};
    POP_STATE_EVENT "PopStateEvent" Some(&EVENT), ["state": Any], |_| {};
    STORAGE_EVENT "StorageEvent" Some(&EVENT),
        ["key": NullableString, "oldValue": NullableString, "newValue": NullableString, "url": Text,
            "storageArea": Object("Storage")],
        |it| initializer(it, "initStorageEvent", "key oldValue newValue url storageArea");
    PROGRESS_EVENT "ProgressEvent" Some(&EVENT),
        ["lengthComputable": Boolean, "loaded": Double, "total": Double], |_| {};
    PAGE_TRANSITION_EVENT "PageTransitionEvent" Some(&EVENT), ["persisted": Boolean], |_| {};
    SUBMIT_EVENT "SubmitEvent" Some(&EVENT), ["submitter": Object("HTMLElement")], |_| {};
    UI_EVENT "UIEvent" Some(&EVENT), ["view": Object("Window"), "detail": Long, "which": Unsigned],
        |it| initializer(it, "initUIEvent", "view detail");
    FOCUS_EVENT "FocusEvent" Some(&UI_EVENT), ["relatedTarget": Object("EventTarget")], |_| {};
    INPUT_EVENT "InputEvent" Some(&UI_EVENT),
        ["data": NullableString, "isComposing": Boolean, "inputType": Text], |_| {};
    MOUSE_EVENT "MouseEvent" Some(&UI_EVENT),
        ["screenX": Coordinate, "screenY": Coordinate, "clientX": Coordinate, "clientY": Coordinate, "ctrlKey": Boolean, "shiftKey": Boolean,
            "altKey": Boolean, "metaKey": Boolean, "button": Long, "buttons": Unsigned,
            "relatedTarget": Object("EventTarget")],
        mouse_members;
    KEYBOARD_EVENT "KeyboardEvent" Some(&UI_EVENT),
        ["key": Text, "code": Text, "location": Unsigned, "ctrlKey": Boolean, "shiftKey": Boolean, "altKey": Boolean,
            "metaKey": Boolean, "repeat": Boolean, "isComposing": Boolean, "charCode": Unsigned, "keyCode": Unsigned],
        keyboard_members;
    TOUCH_EVENT "TouchEvent" Some(&UI_EVENT),
        ["touches": Array, "targetTouches": Array, "changedTouches": Array, "altKey": Boolean, "metaKey": Boolean,
            "ctrlKey": Boolean, "shiftKey": Boolean],
        |_| {};
    COMPOSITION_EVENT "CompositionEvent" Some(&UI_EVENT), ["data": Text],
        |it| initializer(it, "initCompositionEvent", "view data");
    WHEEL_EVENT "WheelEvent" Some(&MOUSE_EVENT),
        ["deltaX": Double, "deltaY": Double, "deltaZ": Double, "deltaMode": Unsigned],
        |it| it.constants(["DOM_DELTA_PIXEL", "DOM_DELTA_LINE", "DOM_DELTA_PAGE"].into_iter().zip(0..));
}

/// The keys of `getModifierState`, each with its member of the init dictionary.
const MODIFIERS: [(&str, &str); 14] = [
    ("Control", "ctrlKey"),
    ("Shift", "shiftKey"),
    ("Alt", "altKey"),
    ("Meta", "metaKey"),
    ("AltGraph", "modifierAltGraph"),
    ("CapsLock", "modifierCapsLock"),
    ("Fn", "modifierFn"),
    ("FnLock", "modifierFnLock"),
    ("Hyper", "modifierHyper"),
    ("NumLock", "modifierNumLock"),
    ("ScrollLock", "modifierScrollLock"),
    ("Super", "modifierSuper"),
    ("Symbol", "modifierSymbol"),
    ("SymbolLock", "modifierSymbolLock"),
];

fn all_fields(interface: &'static Interface) -> impl Iterator<Item = (&'static str, Type)> {
    interface.lineage().flat_map(own_fields).copied()
}

fn construct(
    interface: &'static Interface,
    new_target: &JsValue,
    args: &[JsValue],
    cx: &mut Context,
) -> JsResult<JsValue> {
    let args = Args::new(args, interface, "").require(1)?;
    let (kind, init) = (args.string(0, cx)?, args.at(1));
    let prototype = js::get_value(new_target, "prototype", cx)?.to_object(cx)?;
    let event = Event::with_prototype(interface, prototype, kind, cx);
    if init.is_object() {
        let mut flag = |name| JsResult::Ok(member(init, name, cx)?.is_some_and(|value| value.to_boolean()));
        let flags = (flag("bubbles")?, flag("cancelable")?, flag("composed")?);
        let has_modifiers = interface.inherits(&MOUSE_EVENT) || interface.inherits(&KEYBOARD_EVENT);
        let modifiers = MODIFIERS[4..].iter().filter(|_| has_modifiers).map(|&(_, name)| (name, Boolean));
        for (name, kind) in all_fields(interface).chain(modifiers) {
            if let Some(value) = member(init, name, cx)? {
                event.set_field(name, kind.convert(name, &value, args, cx)?);
            }
        }
        let mut state = event.state_mut();
        (state.bubbles, state.cancelable, state.composed) = flags;
    } else if !init.is_null_or_undefined() {
        return Err(args.error("parameter 2 is not an object."));
    }
    Ok(event.object().into())
}

fn define_fields(builder: &Builder<'_>) {
    own_fields(builder.interface).iter().for_each(|&(name, kind)| define_field(builder, name, name, kind));
}

fn define_field(builder: &Builder<'_>, name: &'static str, field: &'static str, kind: Type) {
    builder.of::<Event>().getter(name, move |event, cx| Ok(event.field(field).unwrap_or_else(|| kind.default(cx))));
}

/// Defines a method like `initEvent` whose further arguments are `fields`.
fn initializer(builder: &Builder<'_>, name: &'static str, fields: &'static str) {
    let interface = builder.interface;
    builder.of::<Event>().method(name, 1, move |event, args, cx| {
        if event.initialize(args, cx)? {
            let fields = fields.split(' ').filter_map(|name| all_fields(interface).find(|field| field.0 == name));
            for ((name, kind), index) in fields.zip(3..) {
                event.set_field(name, kind.convert(name, args.at(index), args, cx)?);
            }
        }
        Ok(())
    });
}

fn define_modifier_state(builder: &Builder<'_>) {
    builder.of::<Event>().method("getModifierState", 1, |event, args, cx| {
        let key = args.text(0, cx)?;
        let value = MODIFIERS.iter().find(|modifier| modifier.0 == key).and_then(|modifier| event.field(modifier.1));
        Ok(value.is_some_and(|value| value.to_boolean()))
    });
}

fn mouse_members(builder: &Builder<'_>) {
    define_modifier_state(builder);
    let fields = "view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget";
    initializer(builder, "initMouseEvent", fields);
    // Tests written for an older jsdom assign these to events, which a getter would refuse.
    if !Browser::of(builder.cx).options().legacy_jsdom {
        for (names, field) in [(["pageX", "x", "offsetX"], "clientX"), (["pageY", "y", "offsetY"], "clientY")] {
            names.into_iter().for_each(|name| define_field(builder, name, field, Coordinate));
        }
    }
}

fn keyboard_members(builder: &Builder<'_>) {
    define_modifier_state(builder);
    initializer(builder, "initKeyboardEvent", "view key location ctrlKey altKey shiftKey metaKey");
    let locations = ["STANDARD", "LEFT", "RIGHT", "NUMPAD"].map(|name| format!("DOM_KEY_LOCATION_{name}"));
    builder.constants(locations.iter().map(String::as_str).zip(0..));
}

/// `document.createEvent`.
pub(crate) fn create_event(name: &str, cx: &mut Context) -> Fallible<Event> {
    let interface = match name.to_ascii_lowercase().as_str() {
        "event" | "events" | "htmlevents" | "svgevents" => &EVENT,
        "compositionevent" => &COMPOSITION_EVENT,
        "customevent" => &CUSTOM_EVENT,
        "keyboardevent" => &KEYBOARD_EVENT,
        "messageevent" => &MESSAGE_EVENT,
        "mouseevent" | "mouseevents" => &MOUSE_EVENT,
        "touchevent" => &TOUCH_EVENT,
        "uievent" | "uievents" => &UI_EVENT,
        _ => return Err(Error::dom("NotSupportedError", format!("The provided event type (\"{name}\") is invalid"))),
    };
    let event = Event::with_prototype(interface, interface.class(cx).prototype, JsString::default(), cx);
    event.state_mut().initialized = false;
    Ok(event)
}
