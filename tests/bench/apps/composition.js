// 300 components written with the Composition API: refs, computed values, watchers and hooks.
const { computed, inject, onMounted, onUnmounted, provide, reactive, ref, watch } = Vue;
let nextId = 0;

const Counter = {
  props: { start: Number },
  setup(props) {
    const shared = inject('shared');
    const count = ref(props.start);
    const changes = ref(0);
    const scaled = computed(() => count.value * shared.factor);
    watch(scaled, () => changes.value++);
    onMounted(() => shared.alive++);
    onUnmounted(() => shared.alive--);
    return { count, changes, scaled };
  },
  template: '<li><button @click="count++">{{ count }}</button> {{ scaled }} after {{ changes }}</li>',
};

bench(new Vue({
  components: { Counter },
  setup() {
    const shared = reactive({ factor: 1, alive: 0 });
    provide('shared', shared);
    return { shared, ids: ref([]) };
  },
  template: '<ul :title="shared.alive"><counter v-for="id in ids" :key="id" :start="id"/></ul>',
}), {
  create(vm) { vm.ids = Array.from({ length: 300 }, () => ++nextId); },
  updateAll(vm) { vm.shared.factor++; },
  destroy(vm) { vm.ids = []; },
}, { warm: 10, rounds: 15 });
