// The window has only WebKit's transition handlers, so Vue reads WebKit's styles and waits for WebKit's event.
async function leave(prefix) {
  window.getComputedStyle = () => ({ [`${prefix}Duration`]: '5s', [`${prefix}Delay`]: '0s' });
  const vm = new Vue({ data: { on: true }, template: '<div><transition><p v-if="on"/></transition></div>' }).$mount();
  const p = vm.$el.firstChild;
  vm.on = false;
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  for (const type of ['other', 'transitionend', 'webkitTransitionEnd']) {
    p.dispatchEvent(new Event(type));
    console.log(`${prefix}, after ${type}: ${vm.$el.innerHTML}`);
  }
}
leave('transition').then(() => leave('WebkitTransition'));
