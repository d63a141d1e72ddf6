use vuelet_loader::Config;

use crate::{assert_has, load, load_with, plain};

const STYLED: &str = "<template><img src=\"./a.png\"></template>
<style scoped>p { color: v-bind('theme.color') }</style><style module>.red {}</style><i18n locale=\"en\">{\"a\":1}</i18n>";

#[test]
fn a_build_adds_scope_ids_assets_and_class_names() {
    let text = plain(&load("A.vue", STYLED).unwrap());
    assert_has(
        &text,
        &[r#""_scopeId":"data-v-"#, r#"{"$style":{"red":"_red_"#, "__vuelet_require(", "-theme_color", "__i18n"],
    );
}

#[test]
fn vue_jest_adds_none() {
    let text = plain(&load_with(Config { vue_jest: true, ..Config::jest("/project") }, &[("A.vue", STYLED)]).unwrap());
    assert_has(&text, &[r#"{"cssModules":{"$style":{"red":"red"}}}"#, r#"\"src\":\"./a.png\""#]);
}

#[test]
fn blocks_can_be_in_other_files() {
    let files = [("A.vue", "<template src=\"./a.html\"/><script src=\"./a.js\"></script>"), ("a.html", "<p>out</p>")];
    let program = load_with(Config::app("/project"), &files).unwrap();
    assert_has(&plain(&program), &[r#"_v(\"out\")"#]);
    assert_eq!(program.dependencies.iter().map(|it| &it.specifier).collect::<Vec<_>>(), ["./a.js", "/project/a.html"]);
}

#[test]
fn faults_name_their_place() {
    assert_has(&load("A.vue", "\n<template lang=\"pug\">p</template>").unwrap_err(), &["A.vue:2", "pug"]);
    assert_has(&load("A.vue", "<script lang=\"coffee\">a</script>").unwrap_err(), &["coffee"]);
    assert_has(
        &load("A.vue", "<template>\n  <p>\n    <b v-for=\"a\"/></p></template>").unwrap_err(),
        &["A.vue:3:8", "v-for"],
    );
    assert_has(&load("A.vue", "<script setup>\nexport const a = 1</script>").unwrap_err(), &["A.vue:2:1", "exports"]);
}

#[test]
fn setup_macros_become_options() {
    let source = "<script setup lang=\"ts\">
        import { ref, defineProps, Ref } from 'vue'
        import Child from './Child.vue'
        import vFocus from './focus'
        type Size = 's' | 'm' | 1
        interface Props { size?: Size; items: string[]; at: Date; other: Ref }
        const props = withDefaults(defineProps<Props>(), { size: 's' })
        const emit = defineEmits<{ (e: 'a' | 'b'): void; (e: 'c', n: number): void }>()
        let n: Ref = ref(0)
        defineExpose({ n })
        </script>
        <script lang=\"ts\">import { ref } from 'vue'; export const shared = ref(1); export default { name: 'Own' }</script>
        <template><child v-focus /></template>";
    let text = plain(&load("A.vue", source).unwrap()).replace('"', "");
    assert_has(
        &text,
        &[
            "Object.assign(__default__,{props:__require(vue).mergeDefaults({size:{type:[String,Number],required:false}",
            "items:{type:Array,required:true},at:{type:Date,required:true},other:{type:null,required:true}},{size:s})",
            "emits:[a,b,c]",
            "constprops=__props;constemit=__context.emit;",
            "__context.expose({n})",
            "return{__sfc:true,shared,props,emit,n,Child:_Child.default,vFocus:_focus.default}",
            "_c(Child,",
        ],
    );
}
