//! `DOMException`, and the errors of members.

use boa_engine::{Context, JsData, JsError, JsObject, JsResult, JsString, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_dom::DomError;
use vuelet_engine::js;

use super::{Builder, Interface};

/// What a member fails with, so that `?` works on both kinds.
pub(crate) enum Error {
    Js(JsError),
    Dom(DomError),
}

pub(crate) type Fallible<T> = Result<T, Error>;

impl From<JsError> for Error {
    fn from(error: JsError) -> Self {
        Self::Js(error)
    }
}

impl From<DomError> for Error {
    fn from(error: DomError) -> Self {
        Self::Dom(error)
    }
}

impl Error {
    /// A `DOMException`.
    pub(crate) fn dom(name: &'static str, message: impl Into<String>) -> Self {
        Self::Dom(DomError::new(name, message))
    }

    #[cold]
    pub(crate) fn into_js_error(self, cx: &mut Context) -> JsError {
        match self {
            Self::Js(error) => error,
            Self::Dom(error) => dom_exception(error.name, &error.message, cx),
        }
    }
}

/// A `DOMException` to throw.
pub fn dom_exception(name: &str, message: &str, cx: &mut Context) -> JsError {
    let class = DOM_EXCEPTION.class(cx).into();
    construct(&class, &[js::string(message), js::string(name)], cx).map_or_else(|error| error, JsError::from_opaque)
}

/// The constant and the name of each legacy code, from 1.
const CODES: [(&str, &str); 25] = [
    ("INDEX_SIZE_ERR", "IndexSizeError"),
    ("DOMSTRING_SIZE_ERR", "DOMStringSizeError"),
    ("HIERARCHY_REQUEST_ERR", "HierarchyRequestError"),
    ("WRONG_DOCUMENT_ERR", "WrongDocumentError"),
    ("INVALID_CHARACTER_ERR", "InvalidCharacterError"),
    ("NO_DATA_ALLOWED_ERR", "NoDataAllowedError"),
    ("NO_MODIFICATION_ALLOWED_ERR", "NoModificationAllowedError"),
    ("NOT_FOUND_ERR", "NotFoundError"),
    ("NOT_SUPPORTED_ERR", "NotSupportedError"),
    ("INUSE_ATTRIBUTE_ERR", "InUseAttributeError"),
    ("INVALID_STATE_ERR", "InvalidStateError"),
    ("SYNTAX_ERR", "SyntaxError"),
    ("INVALID_MODIFICATION_ERR", "InvalidModificationError"),
    ("NAMESPACE_ERR", "NamespaceError"),
    ("INVALID_ACCESS_ERR", "InvalidAccessError"),
    ("VALIDATION_ERR", "ValidationError"),
    ("TYPE_MISMATCH_ERR", "TypeMismatchError"),
    ("SECURITY_ERR", "SecurityError"),
    ("NETWORK_ERR", "NetworkError"),
    ("ABORT_ERR", "AbortError"),
    ("URL_MISMATCH_ERR", "URLMismatchError"),
    ("QUOTA_EXCEEDED_ERR", "QuotaExceededError"),
    ("TIMEOUT_ERR", "TimeoutError"),
    ("INVALID_NODE_TYPE_ERR", "InvalidNodeTypeError"),
    ("DATA_CLONE_ERR", "DataCloneError"),
];

#[derive(Trace, Finalize, JsData)]
struct Exception {
    name: JsString,
    message: JsString,
}

pub(crate) static DOM_EXCEPTION: Interface = Interface::new("DOMException", None, members).constructor(0, construct);

fn construct(new_target: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let mut string = |index, default| match js::arg(args, index) {
        value if value.is_undefined() => Ok(default),
        value => value.to_string(cx),
    };
    let (message, name) = (string(0, js_string!())?, string(1, js_string!("Error"))?);
    // An error of the same name lends its stack.
    let error = cx.intrinsics().constructors().error().constructor().construct(&[message.clone().into()], None, cx)?;
    js::hidden(&error, "name", name.clone());
    let exception = js::instance_for(new_target, Exception { name, message }, cx)?;
    js::hidden(&exception, "stack", js::get(&error, "stack", cx)?);
    Ok(exception.into())
}

fn members(builder: &Builder<'_>) {
    builder.class.prototype.set_prototype(Some(builder.cx.intrinsics().constructors().error().prototype()));
    let m = builder.of::<JsObject<Exception>>();
    m.getter("name", |this, _| Ok(this.borrow().data().name.clone()));
    m.getter("message", |this, _| Ok(this.borrow().data().message.clone()));
    m.getter("code", |this, _| {
        Ok(CODES.iter().position(|(_, name)| js::eq(&this.borrow().data().name, name)).map_or(0, |index| index + 1))
    });
    builder.constants(CODES.iter().map(|(constant, _)| *constant).zip(1..));
}
