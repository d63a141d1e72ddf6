//! `vuelet test` on projects with older packages, and with transformers and Babel plugins of their own.

use crate::runner::Project;

fn with_packages(versions: &[(&str, &str)], spec: &str) -> Project {
    let project = Project::new(&[("a.test.js", spec)]);
    for (name, version) in versions {
        let manifest = format!(r#"{{"name": "{name}", "version": "{version}"}}"#);
        project.write(&format!("node_modules/{name}/package.json"), &manifest);
    }
    project
}

#[test]
fn jasmine_runs_the_tests_until_jest_27() {
    let spec = "const order = [], math = { twice: n => n * 2 }
        describe('spies', async () => {
          afterEach(() => { order.push(1) }); afterEach(() => { order.push(2) })
          it('stub', () => {
            const spy = spyOn(math, 'twice')
            expect(math.twice(1)).toBe(undefined)
            spy.and.callThrough()
            expect([math.twice(2), spy.calls.allArgs()]).toEqual([4, [[1], [2]]])
            expect(spy).toHaveBeenCalledWith(jasmine.any(Number))
          })
        })
        it('are removed', async done => { expect([math.twice.and, order]).toEqual([undefined, [2, 1]]); done() })
        it('fails', () => { try { fail('one') } catch (error) {} })
        it('fails later', done => { setTimeout(() => done.fail('two')) })";
    let said = ["2 failed, 2 passed", r#"Failed: "one""#, r#"Failed: "two""#];
    with_packages(&[("jest", "26.6.3")], spec).test(&[]).expect(1, &said);
    with_packages(&[("jest", "27.0.0")], "it('x', () => expect(typeof fail).toBe('undefined'))")
        .test(&[])
        .expect(0, &[]);
}

#[test]
fn older_jest_keeps_its_api() {
    let spec = "it('x', () => {
        const frame = requestAnimationFrame, late = jest.fn()
        jest.useFakeTimers(); setTimeout(late, 5); jest.runTimersToTime(5)
        expect([requestAnimationFrame, late.mock.calls.length]).toEqual([frame, 1])
        jest.useRealTimers(); jest.useFakeTimers('modern'); jest.setSystemTime(7)
        expect({}).toHaveProperty('a', undefined); expect({}).not.toHaveProperty('a', 1)
        expect('at 7').toContain(Date.now())
        expect(require('perf_hooks').performance.now).toEqual(expect.any(Function))
        expect(require.requireActual('path').sep).toBe('/')
      })";
    with_packages(&[("jest", "25.5.4")], spec).test(&[]).expect(0, &[]);
}

#[test]
fn early_jsdom_lets_detached_elements_act() {
    let spec = "it('x', () => {
        const box = Object.assign(document.createElement('input'), { type: 'checkbox' }), heard = []
        for (const kind of ['focus', 'focusin', 'blur', 'change']) box.addEventListener(kind, () => heard.push(kind))
        box.addEventListener('blur', () => heard.push(document.activeElement === box))
        box.focus(); box.focus(); heard.push(document.activeElement === box); box.click(); box.blur()
        Object.assign(box.style, { width: 'calc(1px + 2%)', maxWidth: 'calc(1px)' }).setProperty('--a', '1')
        console.log(`heard [${heard}] ${box.style.cssText}.`)
      })";
    with_packages(&[("jest", "24.9.0")], spec)
        .test(&[])
        .expect(0, &["heard [focus,blur,true,focus,true,change,blur,true] max-width: calc(1px);."]);
    with_packages(&[("jest", "26.6.3")], spec)
        .test(&[])
        .expect(0, &["heard [false] width: calc(1px + 2%); max-width: calc(1px); --a: 1;."]);
}

#[test]
fn tests_go_on_beside_a_loop_of_microtasks_that_changes_the_page() {
    let spec = "import Vue from 'vue'
      it('starts it', async () => {
        const vm = new Vue({ data: { n: 0 }, render(h) { return h(this.n % 2 ? 'p' : 'b') }, updated() { this.n++ } }).$mount()
        vm.n++
        await vm.$nextTick()
      })
      it('is run', async () => expect(await 1).toBe(2))";
    with_packages(&[("jest", "24.9.0")], spec).test(&[]).expect(1, &["1 failed, 1 passed"]);
}

#[test]
fn test_utils_follow_the_installed_release() {
    let spec = "import Vue from 'vue'; import { shallowMount } from '@vue/test-utils'
      it('x', () => {
        const Named = Vue.extend({ name: 'named', render: h => h('i') })
        const Plain = { functional: true, render: h => h('b') }
        let focused = 0
        const on = { focus: () => focused++ }
        const wrapper = shallowMount({ render: h => h('p', { on }, [h(Named), h(Plain, { style: 'top: 0' })]) })
        wrapper.trigger('focus')
        console.log(focused, wrapper.element.innerHTML)
      })";
    for (version, said) in [
        ("1.1.0", "1 <vuecomponent-stub></vuecomponent-stub><anonymous-stub></anonymous-stub>"),
        ("1.3.6", "0 <named-stub></named-stub><anonymous-stub style="),
    ] {
        with_packages(&[("@vue/test-utils", version)], spec).test(&[]).expect(0, &[said]);
    }
}

#[test]
fn watchers_can_be_made_synchronous_as_in_vue_2_6() {
    let spec = "import Vue from 'vue'
      it('x', () => {
        const seen = jest.fn()
        const vm = new Vue({ data: { a: 1 }, computed: { b() { return this.a } }, watch: { b: seen } })
        vm._watchers.forEach(watcher => { watcher.sync = true })
        expect(vm._computedWatchers.b.deps[0]).toBe(vm._watchers[1].deps[0])
        vm.a = 2
        expect([vm._watchers.map(watcher => watcher.sync), seen.mock.calls]).toEqual([[true, true], [[2, 1]]])
      })";
    with_packages(&[("vue", "2.6.14")], spec).test(&[]).expect(0, &[]);
}

#[test]
fn unchanged_styles_are_set_again_only_from_vue_2_7_16() {
    let spec = "import Vue from 'vue'
      it('x', async () => {
        const vm = new Vue({ data: { n: 1 }, render(h) { return h('p', { style: { color: 'red' } }, this.n) } }).$mount()
        vm.$el.style.color = 'blue'; vm.n++
        await vm.$nextTick()
        console.log('it is', vm.$el.style.color)
      })";
    with_packages(&[("vue", "2.7.14")], spec).test(&[]).expect(0, &["it is blue"]);
    with_packages(&[("vue", "2.7.16")], spec).test(&[]).expect(0, &["it is red"]);
}

#[test]
fn transformers_of_the_project_run() {
    let config = r#"{"transform": {"\\.up$": ["./up.js", {"end": "!"}], "\\.svg$": "./svg.js", "\\.js$": "./js.js"}}"#;
    let up = "exports.process = (text, file, { transformerConfig }) => {
        if (!text) throw new Error('it is empty')
        return `module.exports = ${JSON.stringify(text.toUpperCase() + transformerConfig.end)}`
      }";
    let spec = "import { mount } from '@vue/test-utils'; import word from './a.up'; import Icon from './a.svg'
      it('x', () => expect([word, mount(Icon).html()]).toEqual(['HI!', '<svg></svg>']))";
    let project = Project::new(&[
        ("jest.config.json", config),
        ("up.js", up),
        ("svg.js", "exports.process = text => require('vue-jest').process(`<template>${text}</template>`)"),
        ("js.js", "module.exports = require('babel-jest').default.createTransformer({ presets: ['@babel/env'] })"),
        ("a.up", "hi"),
        ("a.svg", "<svg/>"),
        ("a.test.js", spec),
    ]);
    project.test(&[]).expect(0, &[]);
    project.write("a.up", "");
    project.test(&[]).expect(1, &["The transformer failed on 'a.up'", "it is empty"]);
}

#[test]
fn babels_aliases_and_constants_are_followed() {
    let babel = "{ plugins: [['module-resolver', { root: ['./src'], alias: { '~': './src/deep' } }],
        ['transform-define', { __VERSION__: '1.2' }]] }";
    let spec = "import a from 'deep/a'; import b from '~/a'
      it('x', () => expect([a, b, __VERSION__]).toEqual([1, 1, '1.2']))";
    Project::new(&[(".babelrc", babel), ("src/deep/a.js", "export default 1"), ("a.test.js", spec)])
        .test(&[])
        .expect(0, &[]);
}

#[test]
fn vue_cli_fills_the_environment() {
    let config = "const { DefinePlugin } = require('webpack')
      process.env.B = process.env.A + 'b'
      module.exports = require('@vue/cli-service').defineConfig({ plugins: [new DefinePlugin({})] })";
    let project = Project::new(&[
        ("package.json", r#"{"devDependencies": {"@vue/cli-plugin-unit-jest": "5"}}"#),
        (".env", "A=other"),
        (".env.test", "A=a"),
        ("vue.config.js", config),
        ("a.test.js", "it('x', () => expect(process.env.B).toBe('ab'))"),
    ]);
    project.test(&[]).expect(0, &[]);
    project.write("package.json", "{}");
    project.test(&[]).expect(1, &["Received: undefined"]);
}

#[test]
fn trigger_makes_plain_events_where_there_is_no_event_class() {
    let spec = "import { mount } from '@vue/test-utils'
      it('x', () => {
        window.Event = null
        const keyup = jest.fn()
        mount({ render: h => h('p', { on: { keyup } }) }).trigger('keyup.enter', { detail: 'a' })
        expect(keyup.mock.calls.map(([event]) => [event.keyCode, event.detail])).toEqual([[13, 'a']])
      })";
    with_packages(&[], spec).test(&[]).expect(0, &[]);
}

#[test]
fn what_packages_reach_for_is_there() {
    let spec = "/** @jest-environment jsdom */
      import http from 'http'; import { Stream, Writable } from 'stream'; import crypto from 'crypto'
      it('x', () => {
        class Own extends Writable {}
        expect(() => new Own()).toThrow('`stream.Writable` is not available')
        expect(() => http.request()).toThrow('`http.request` is not available')
        expect(new Stream().emit('a')).toBe(false)
        expect(crypto.randomBytes(16)).not.toEqual(crypto.randomBytes(16))
        expect(crypto.randomFillSync(new Uint8Array(16)).some(Boolean)).toBe(true)
        Object.defineProperty(window, '_localStorage', { value: 'mock' })
        expect(localStorage).toBe('mock')
        expect(global[Symbol.for('$$jest-matchers-object')].state).toBe(expect.getState())
      })";
    with_packages(&[("jest", "29.7.0")], spec).test(&[]).expect(0, &[]);
}
