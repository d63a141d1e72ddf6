//! Users' serializers, in both of their forms: `serialize(value, config, …)` and the older `print(value, …)`.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js::{self, arg};

use super::{Options, Plugin, Printer};
use crate::value::{Inspect, array, callback, error, record, string};

impl Options {
    /// Takes over the options that `source` sets, under `pretty-format`'s names.
    pub(crate) fn read(mut self, source: &JsValue, cx: &mut Context) -> JsResult<Self> {
        let mut given =
            |name: &str| source.prop(name, cx).map(|value| Some(value).filter(|value| !value.is_undefined()));
        if given("min")?.is_some_and(|min| min.to_boolean()) {
            self = self.minified();
        }
        for (name, flag) in [
            ("callToJSON", &mut self.call_to_json),
            ("escapeRegex", &mut self.escape_regex),
            ("escapeString", &mut self.escape_string),
            ("printBasicPrototype", &mut self.print_basic_prototype),
            ("printFunctionName", &mut self.print_function_name),
        ] {
            *flag = given(name)?.map_or(*flag, |value| value.to_boolean());
        }
        for (name, limit) in [("maxDepth", &mut self.max_depth), ("maxWidth", &mut self.max_width)] {
            *limit = given(name)?.and_then(|value| value.as_number()).map_or(*limit, |number| number as usize);
        }
        for (name, text) in [
            ("indent", &mut self.indent),
            ("spacingInner", &mut self.spacing_inner),
            ("spacingOuter", &mut self.spacing_outer),
        ] {
            let spaces = |value: &JsValue| value.as_number().map(|count| " ".repeat(usize::from(count as u8)));
            if let Some(value) = given(name)?.and_then(|value| spaces(&value).or(value.as_text())) {
                *text = value;
            }
        }
        self.compare_keys = given("compareKeys")?.unwrap_or(self.compare_keys);
        if let Some(plugins) = given("plugins")? {
            self.plugins = plugins.items(cx)?.into_iter().map(Plugin::from_js).collect();
        }
        Ok(self)
    }

    fn to_js(&self, cx: &mut Context) -> JsValue {
        let limit = |limit: usize| if limit == usize::MAX { JsValue::positive_infinity() } else { limit.into() };
        let blank = record([("close", string("")), ("open", string(""))], cx);
        let colors = record(["comment", "content", "prop", "tag", "value"].map(|part| (part, blank.clone())), cx);
        let plugins: Vec<JsValue> = self.plugins.iter().map(|plugin| plugin.to_js(cx)).collect();
        let entries = [
            ("callToJSON", self.call_to_json.into()),
            ("colors", colors),
            ("compareKeys", self.compare_keys.clone()),
            ("escapeRegex", self.escape_regex.into()),
            ("escapeString", self.escape_string.into()),
            ("indent", string(&self.indent)),
            ("maxDepth", limit(self.max_depth)),
            ("maxWidth", limit(self.max_width)),
            ("min", self.min.into()),
            ("plugins", array(plugins, cx)),
            ("printBasicPrototype", self.print_basic_prototype.into()),
            ("printFunctionName", self.print_function_name.into()),
            ("spacingInner", string(&self.spacing_inner)),
            ("spacingOuter", string(&self.spacing_outer)),
        ];
        record(entries, cx)
    }
}

impl Plugin {
    pub(crate) fn from_js(plugin: JsValue) -> Self {
        let built_in = plugin.as_object().and_then(|object| object.downcast_ref::<Self>().map(|plugin| plugin.clone()));
        built_in.unwrap_or(Self::Serializer(plugin))
    }

    fn to_js(&self, cx: &Context) -> JsValue {
        if let Self::Serializer(serializer) = self {
            return serializer.clone();
        }
        let object = js::object_with(cx.intrinsics().constructors().object().prototype(), self.clone(), cx);
        let test = callback(self.clone(), |args, plugin, cx| Ok(plugin.test(arg(args, 0), cx)?.into()), cx);
        let serialize = callback(self.clone(), |args, plugin, cx| resume(args, Some(plugin), cx), cx);
        js::put(&object, "test", test);
        js::put(&object, "serialize", serialize);
        object.into()
    }
}

/// Goes on printing from where a serializer stands: `(value, config, indentation, depth, refs, calledToJSON)`.
fn resume(args: &[JsValue], plugin: Option<&Plugin>, cx: &mut Context) -> JsResult<JsValue> {
    let options = Options::default().read(arg(args, 1), cx)?;
    let depth = arg(args, 3).to_length(cx)? as usize;
    let refs = arg(args, 4).items(cx)?.iter().filter_map(JsValue::as_object).collect();
    let indentation = arg(args, 2).as_text().unwrap_or_default();
    let mut printer =
        Printer { indentation, depth, refs, config: Some(arg(args, 1).clone()), ..Printer::new(&options, cx) };
    match plugin {
        Some(plugin) => printer.with_plugin(plugin, arg(args, 0))?,
        None => printer.any(arg(args, 0), options.call_to_json && !arg(args, 5).to_boolean())?,
    }
    Ok(string(&printer.out))
}

impl Printer<'_> {
    pub(super) fn serializer(&mut self, serializer: &JsValue, value: &JsValue) -> JsResult<()> {
        let (options, cx) = (self.options, &mut *self.cx);
        let config = self.config.get_or_insert_with(|| options.to_js(cx)).clone();
        let refs = array(self.refs.iter().cloned().map(JsValue::from), cx);
        let mut args = vec![value.clone(), config.clone(), string(&self.indentation), self.depth.into(), refs];
        let printed = if serializer.prop("serialize", cx)?.is_null_or_undefined() {
            let print = |child: &[JsValue], args: &Vec<JsValue>, cx: &mut Context| {
                resume(&[std::slice::from_ref(arg(child, 0)), &args[1..]].concat(), None, cx)
            };
            let indent = |args: &[JsValue], by: &String, cx: &mut Context| {
                Ok(string(&format!("{by}{}", arg(args, 0).text(cx)?.replace('\n', &format!("\n{by}")))))
            };
            let spacing = [
                ("edgeSpacing", string(&options.spacing_outer)),
                ("min", options.min.into()),
                ("spacing", string(&options.spacing_inner)),
            ];
            let indent = callback(format!("{}{}", self.indentation, options.indent), indent, cx);
            let args =
                [value.clone(), callback(args, print, cx), indent, record(spacing, cx), config.prop("colors", cx)?];
            serializer.invoke("print", &args, cx)?
        } else {
            args.push(callback((), |args, (), cx| resume(args, None, cx), cx));
            serializer.invoke("serialize", &args, cx)?
        };
        let wrong = || {
            format!(r#"pretty-format: Plugin must return type "string" but instead returned "{}"."#, printed.type_of())
        };
        self.push(&printed.as_text().ok_or_else(|| error(wrong()))?);
        Ok(())
    }
}
