//! The Rust API, beyond what its doctests show.

use std::time::Duration;

use serde_json::{Value, json};
use vuelet::{ConsoleLevel, Error, Options, Page, ScriptErrorKind};

fn page(path: &str, source: &str) -> Page {
    Page::new(Options::new().source(path, source)).unwrap()
}

#[test]
fn an_instance_takes_props_and_data_and_records_its_events() -> vuelet::Result<()> {
    let source = "<template><p>{{ a }} {{ user.name }}</p></template><script>export default {
        props: { a: Number }, data: () => ({ user: { name: 'Ada' } }),
        created() { this.$emit('ready', 1, 'two') },
        methods: { later: (a, b) => new Promise(done => setTimeout(done, 9000, a + b)) },
    }</script>";
    let instance = page("A.vue", source).component("A.vue")?.mount(json!({ "a": 1, "title": "t" }))?;
    assert_eq!(instance.html()?, "<p title=\"t\">1 Ada</p>");
    instance.set("user.name", "Grace")?;
    instance.set_props(json!({ "a": "two" }))?;
    assert_eq!(instance.find("p")?.text(), "two Grace");
    assert_eq!(instance.get::<Value>("user")?, json!({ "name": "Grace" }));
    assert_eq!(instance.call::<u8>("later", (1, 2))?, 3);
    assert_eq!(instance.emitted::<(u8, String)>("ready")?, [(1, "two".to_owned())]);
    assert_eq!(instance.emitted::<Value>("never")?.len(), 0);

    let page = instance.page().clone();
    assert!(page.warnings()[0].starts_with("Invalid prop: type check failed for prop \"a\""));
    assert_eq!(page.console()[0].level, ConsoleLevel::Error);
    instance.destroy()?;
    assert_eq!(page.html(), "");
    Ok(())
}

#[test]
fn a_component_is_loaded_once_and_leaves_nothing_behind() -> vuelet::Result<()> {
    let source = "<template functional><i>{{ props.n }}</i></template><script>console.log('load'); export default { props: ['n'] }</script>";
    let page = page("A.vue", source);
    let component = page.component("A.vue")?;
    for n in 0..20 {
        assert_eq!(component.render(json!({ "n": n }))?, format!("<i>{n}</i>"));
    }
    assert_eq!((page.console().len(), page.html()), (1, String::new()));
    Ok(())
}

#[test]
fn actions_fire_what_a_users_would() -> vuelet::Result<()> {
    let template = r#"<form @submit.prevent="log.push('submit')">
        <input v-model.lazy="name" @focus="log.push('focus')"><input type="checkbox" v-model="on">
        <button type="button" :disabled="on" @click="log.push('click')" @mouseenter.shift="log.push('enter')"/></form>"#;
    let form = vuelet::mount_template(template, json!({ "name": "", "on": false, "log": [] }))?;
    form.find("input")?.type_text("é")?;
    form.find("input")?.press("Enter")?;
    form.find("button")?.trigger("mouseenter", json!({ "shiftKey": true }))?;
    form.find("button")?.click()?;
    form.find("[type=checkbox]")?.set_checked(true)?;
    form.find("button")?.click()?;
    assert_eq!(form.get::<Vec<String>>("log")?, ["focus", "submit", "enter", "click"]);
    assert_eq!(form.get::<String>("name")?, form.find("input")?.property::<String>("value")?);
    assert_eq!(form.find("button")?.attribute("disabled").as_deref(), Some("disabled"));
    Ok(())
}

#[test]
fn errors_are_typed_and_leave_the_page_usable() -> vuelet::Result<()> {
    let source = "<template>\n  <button @click='fail'/>\n</template>\n<script>\nexport default { methods: {\n  fail() { missing() },\n} }\n</script>";
    let page =
        Page::new(Options::new().source("A.vue", source).source("B.vue", "<template>\n<p :a='b c'/></template>"))?;
    let first = |error| match error {
        Error::Script(errors) => errors.into_iter().map(|it| (it.kind, it.position.map(|at| at.line))).next().unwrap(),
        other => panic!("{other}"),
    };
    let button = page.component("A.vue")?.mount(())?.find("button")?;
    assert_eq!(first(button.click().unwrap_err()), (ScriptErrorKind::Vue, Some(6)));
    assert_eq!(first(page.component("B.vue").unwrap_err()), (ScriptErrorKind::Exception, Some(2)));
    assert_eq!(first(page.template("<p><b></p>")?.mount(()).unwrap_err()).0, ScriptErrorKind::Template);
    page.execute("setTimeout(() => Promise.reject(new Error()), 50)")?;
    assert_eq!(first(page.advance(Duration::from_millis(50)).unwrap_err()), (ScriptErrorKind::Rejection, Some(1)));

    assert!(matches!(page.component("None.vue"), Err(Error::Unreadable { .. })));
    assert!(matches!(page.find("ol"), Err(Error::NoMatch(_))));
    assert!(matches!(page.eval::<u8>("'text'"), Err(Error::Data(_))));
    assert!(matches!(page.template("<p/>")?.mount(1), Err(Error::Invalid(_))));
    assert_eq!(page.eval::<u8>("1 + 1")?, 2);
    Ok(())
}

#[test]
fn a_rust_function_cannot_enter_its_own_page() -> vuelet::Result<()> {
    let page = Page::new(Options::new())?;
    let same = page.clone();
    page.expose("enter", move |()| same.execute("1"))?;
    assert!(page.execute("enter()").unwrap_err().to_string().contains("the page is running a script"));
    Ok(())
}

#[test]
fn pages_share_nothing() -> vuelet::Result<()> {
    let (first, second) = (Page::new(Options::new())?, Page::new(Options::new().time_zone("Asia/Tokyo"))?);
    first.execute("Vue.component('x-a', {}); localStorage.a = 1")?;
    assert_eq!(
        second.eval::<Value>("[Vue.component('x-a'), localStorage.length, new Date(0).getHours()]")?,
        json!([null, 0, 9])
    );
    Ok(())
}
