//! The interface that `trigger` uses for each event, and whether the event bubbles and can be cancelled.
//!
//! The facts are those that the test utils take from <https://www.npmjs.com/package/dom-event-types>.

pub(super) struct EventType {
    pub(super) interface: &'static str,
    pub(super) bubbles: bool,
    pub(super) cancelable: bool,
}

/// Interface, bubbles, cancelable, and the events that are so.
const EVENTS: &[(&str, bool, bool, &str)] = &[
    ("AnimationEvent", true, false, "animationend animationiteration animationstart"),
    ("AudioProcessingEvent", false, false, "audioprocess"),
    ("BeforeUnloadEvent", false, true, "beforeunload"),
    ("ClipboardEvent", false, false, "copy"),
    ("ClipboardEvent", true, true, "cut paste"),
    ("CompositionEvent", true, false, "compositionupdate"),
    ("CompositionEvent", true, true, "compositionend compositionstart"),
    ("DeviceLightEvent", false, false, "devicelight"),
    ("DeviceMotionEvent", false, false, "devicemotion"),
    ("DeviceOrientationEvent", false, false, "deviceorientation"),
    ("DeviceProximityEvent", false, false, "deviceproximity"),
    ("DragEvent", true, false, "dragend dragleave"),
    ("DragEvent", true, true, "drag dragenter dragover dragstart drop"),
    (
        "Event",
        false,
        false,
        "abort afterprint appinstalled audioend audiostart beforeprint cached canplay canplaythrough \
         chargingchange chargingtimechange checking close devicechange dischargingtimechange downloading \
         durationchange emptied end ended error languagechange levelchange loadeddata loadedmetadata noupdate \
         obsolete offline online open orientationchange play playing ratechange readystatechange seeked \
         seeking selectionchange soundend soundstart speechend speechstart stalled success suspend timeupdate \
         updateready voiceschanged volumechange waiting",
    ),
    ("Event", false, true, "invalid"),
    (
        "Event",
        true,
        false,
        "change fullscreenchange fullscreenerror input pointerlockchange pointerlockerror slotchange \
         visibilitychange",
    ),
    ("FocusEvent", false, false, "blur focus"),
    ("FocusEvent", true, false, "focusin focusout"),
    ("FocusEvent", true, true, "DOMFocusIn DOMFocusOut"),
    ("GamepadEvent", false, false, "gamepadconnected gamepaddisconnected"),
    ("HashChangeEvent", true, false, "hashchange"),
    ("KeyboardEvent", true, true, "keydown keypress keyup"),
    ("MessageEvent", false, false, "message messageerror"),
    ("MouseEvent", false, false, "mouseenter mouseleave show"),
    ("MouseEvent", true, true, "click contextmenu dblclick mousedown mousemove mouseout mouseover mouseup"),
    ("MutationEvent", false, false, "DOMSubtreeModified"),
    (
        "MutationEvent",
        true,
        true,
        "DOMAttrModified DOMCharacterDataModified DOMNodeInserted DOMNodeInsertedIntoDocument DOMNodeRemoved \
         DOMNodeRemovedFromDocument",
    ),
    ("MutationNameEvent", true, true, "DOMAttributeNameChanged DOMElementNameChanged"),
    ("NotificationEvent", false, false, "notificationclick"),
    ("OfflineAudioCompletionEvent", false, false, "complete"),
    ("PageTransitionEvent", false, false, "pagehide pageshow"),
    ("Performance", true, true, "resourcetimingbufferfull"),
    ("PointerEvent", false, false, "gotpointercapture lostpointercapture pointerenter pointerleave"),
    ("PointerEvent", true, false, "pointercancel"),
    ("PointerEvent", true, true, "pointerdown pointermove pointerout pointerover pointerup"),
    ("PopStateEvent", true, false, "popstate"),
    ("ProgressEvent", false, false, "loadend loadstart progress timeout"),
    ("PushEvent", false, false, "push pushsubscriptionchange"),
    ("SVGEvent", false, false, "SVGLoad SVGUnload"),
    ("SVGEvent", true, false, "SVGAbort SVGError SVGResize SVGScroll"),
    ("SVGZoomEvent", true, false, "SVGZoom"),
    ("SpeechRecognitionEvent", false, false, "nomatch result"),
    ("SpeechSynthesisEvent", false, false, "boundary mark pause resume start"),
    ("StorageEvent", false, false, "storage"),
    ("TimeEvent", false, false, "beginEvent endEvent repeatEvent"),
    ("TouchEvent", true, false, "touchcancel"),
    ("TouchEvent", true, true, "touchend touchmove touchstart"),
    ("TransitionEvent", true, true, "transitionend"),
    ("UIEvent", false, false, "load resize scroll unload"),
    ("UIEvent", true, false, "select"),
    ("UIEvent", true, true, "DOMActivate"),
    ("UserProximityEvent", false, false, "userproximity"),
    ("WheelEvent", true, true, "wheel"),
];

pub(super) fn event_type(name: &str) -> EventType {
    let found = EVENTS.iter().find(|(.., names)| names.contains(name) && names.split(' ').any(|it| it == name));
    let &(interface, bubbles, cancelable, _) = found.unwrap_or(&("Event", true, true, ""));
    EventType { interface, bubbles, cancelable }
}
