//! `DOMRect` and `DOMRectReadOnly`.

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use crate::Browser;
use crate::bindings::{Builder, Interface, Members, member};

/// The interfaces that become globals.
pub(super) static INTERFACES: &[&Interface] = &[&READ_ONLY, &WRITABLE];

static READ_ONLY: Interface = Interface::new("DOMRectReadOnly", None, read_only_members).constructor(0, construct);
static WRITABLE: Interface = Interface::new("DOMRect", Some(&READ_ONLY), writable_members).constructor(0, construct);

/// The first four are stored, in this order.
const NAMES: [&str; 8] = ["x", "y", "width", "height", "top", "right", "bottom", "left"];

#[derive(Trace, Finalize, JsData)]
struct Rect([f64; 4]);

fn values(rect: &JsObject<Rect>) -> [f64; 8] {
    let [x, y, width, height] = rect.borrow().data().0;
    [x, y, width, height, y.min(y + height), x.max(x + width), y.max(y + height), x.min(x + width)]
}

fn construct(new_target: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let mut rect = [0.0; 4];
    for (value, given) in rect.iter_mut().zip(args).filter(|(_, given)| !given.is_undefined()) {
        *value = given.to_number(cx)?;
    }
    js::instance_for(new_target, Rect(rect), cx).map(Into::into)
}

fn define_from_rect(builder: &Builder<'_>) {
    let interface = builder.interface;
    Members::<Browser>::on(&builder.class.constructor, interface, builder.cx).method(
        "fromRect",
        0,
        move |_, args, cx| {
            let given = NAMES[..4].iter().map(|name| Ok(member(args.at(0), name, cx)?.unwrap_or_default()));
            let given = given.collect::<JsResult<Vec<_>>>()?;
            Ok(construct(&interface.class(cx).into(), &given, cx)?)
        },
    );
}

fn read_only_members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Rect>>();
    m.method("toJSON", 0, |rect, _, cx| {
        Ok(js::object_from(NAMES.into_iter().zip(values(rect).map(JsValue::from)), cx))
    });
    NAMES.into_iter().enumerate().for_each(|(index, name)| m.getter(name, move |rect, _| Ok(values(rect)[index])));
    define_from_rect(builder);
}

fn writable_members(builder: &Builder<'_>) {
    for (index, &name) in NAMES[..4].iter().enumerate() {
        builder.of::<JsObject<Rect>>().accessor(
            name,
            move |rect, _| Ok(values(rect)[index]),
            move |rect, value, cx| {
                Ok(value.to_number(cx).map(|value| rect.borrow_mut().data_mut().0[index] = value)?)
            },
        );
    }
    define_from_rect(builder);
}
