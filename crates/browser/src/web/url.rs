//! `URL` and `URLSearchParams`.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use url::{Url, form_urlencoded, quirks};
use vuelet_engine::js;

use super::pairs::{self, Pair, Pairs};
use crate::bindings::{Args, Builder, Interface};
use crate::window::URL_PARTS;

#[derive(Trace, Finalize, JsData)]
struct Address {
    #[unsafe_ignore_trace]
    url: Rc<RefCell<Url>>,
    params: Option<JsObject<SearchParams>>,
}

#[derive(Trace, Finalize, JsData)]
pub(super) struct SearchParams {
    list: Vec<Pair>,
    /// The URL whose query this is.
    #[unsafe_ignore_trace]
    url: Option<Rc<RefCell<Url>>>,
}

pub(super) static URL: Interface = Interface::new("URL", None, url_members).constructor(1, |new_target, args, cx| {
    let url = parse(&Args::new(args, &URL, "").require(1)?, cx)?;
    Ok(js::instance_for(new_target, Address { url: Rc::new(RefCell::new(url)), params: None }, cx)?.into())
});

pub(super) static URL_SEARCH_PARAMS: Interface =
    Interface::new("URLSearchParams", None, params_members).constructor(0, |new_target, args, cx| {
        let list = match js::arg(args, 0) {
            none if none.is_undefined() => Vec::new(),
            init => match init.as_object() {
                Some(init) => pairs::from_init::<SearchParams>(&init, cx)?,
                None => {
                    let query = js::to_text(init, cx)?;
                    parse_query(query.strip_prefix('?').unwrap_or(&query).as_bytes())
                }
            },
        };
        Ok(js::instance_for(new_target, SearchParams { list, url: None }, cx)?.into())
    });

fn parse(args: &[JsValue], cx: &mut Context) -> JsResult<Url> {
    let text = js::string_arg(args, 0, cx)?;
    let base = args.get(1).filter(|base| !base.is_undefined()).map(|base| js::to_text(base, cx)).transpose()?;
    let base = base.map(|base| Url::parse(&base).map_err(|_| js::type_error(format!("Invalid base URL: {base}"))));
    Url::options()
        .base_url(base.transpose()?.as_ref())
        .parse(&text)
        .map_err(|_| js::type_error(format!("Invalid URL: {text}")))
}

pub(super) fn parse_query(query: &[u8]) -> Vec<Pair> {
    form_urlencoded::parse(query).map(|(name, value)| (name.into_owned(), js::string(&value))).collect()
}

impl SearchParams {
    pub(super) fn query(&self) -> String {
        let pairs = self.list.iter().map(|(name, value)| (name, pairs::text(value)));
        form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
    }
}

impl Pairs for SearchParams {
    fn list(&mut self) -> &mut Vec<Pair> {
        &mut self.list
    }

    fn changed(&mut self) {
        if let Some(url) = &self.url {
            url.borrow_mut().set_query(Some(self.query()).filter(|query| !query.is_empty()).as_deref());
        }
    }
}

impl Address {
    fn query_pairs(&self) -> Vec<Pair> {
        parse_query(self.url.borrow().query().unwrap_or_default().as_bytes())
    }
}

fn read(this: &JsObject<Address>, read: impl FnOnce(&Url) -> String) -> String {
    read(&this.borrow().data().url.borrow())
}

fn write(this: &JsObject<Address>, write: impl FnOnce(&mut Url)) {
    let this = this.borrow();
    write(&mut this.data().url.borrow_mut());
    if let Some(params) = &this.data().params {
        params.borrow_mut().data_mut().list = this.data().query_pairs();
    }
}

fn url_members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Address>>();
    m.accessor(
        "href",
        |this, _| Ok(read(this, Url::to_string)),
        |this, href, cx| {
            let parsed = parse(std::slice::from_ref(href), cx)?;
            write(this, |url| *url = parsed);
            Ok(())
        },
    );
    m.getter("origin", |this, _| Ok(read(this, quirks::origin)));
    for (name, get, set) in URL_PARTS {
        m.accessor(
            name,
            move |this, _| Ok(read(this, |url| get(url).to_owned())),
            move |this, value, cx| {
                let text = js::to_text(value, cx)?;
                // A part that does not fit is ignored.
                write(this, |url| _ = set(url, &text));
                Ok(())
            },
        );
    }
    m.getter("searchParams", |this, cx| {
        let prototype = URL_SEARCH_PARAMS.class(cx).prototype;
        let mut this = this.borrow_mut();
        let address = this.data_mut();
        let params = address.params.clone().unwrap_or_else(|| {
            let params = SearchParams { list: address.query_pairs(), url: Some(address.url.clone()) };
            JsObject::new(cx.root_shape(), prototype, params)
        });
        Ok(address.params.insert(params).clone().upcast())
    });
    for name in ["toString", "toJSON"] {
        m.method(name, 0, |this, _, _| Ok(read(this, Url::to_string)));
    }
    let can_parse: js::Native = |_, args, cx| Ok(parse(args, cx).is_ok().into());
    js::method(&builder.class.constructor, "canParse", 1, can_parse, js::PLAIN, builder.cx);
}

fn params_members(builder: &Builder<'_>) {
    pairs::members::<SearchParams>(builder);
    let m = builder.of::<JsObject<SearchParams>>();
    m.method("getAll", 1, |this, args, cx| Ok(pairs::values_of(this, args, cx)?));
    m.method("sort", 0, |this, _, _| {
        pairs::change(this, |list| list.sort_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16())));
        Ok(())
    });
    m.method("toString", 0, |this, _, _| Ok(this.borrow().data().query()));
    m.getter("size", |this, _| Ok(this.borrow().data().list.len()));
}
