Vue.component('modal-dialog', {
  model: { prop: 'open', event: 'toggle' },
  props: { open: Boolean },
  methods: {
    close() {
      this.$emit('toggle', false);
    },
  },
  template: `
    <transition name="fade" :duration="200">
      <div v-if="open" class="backdrop" @click.self="close" @keydown.esc="close">
        <section role="dialog">
          <h2><slot name="title">Notice</slot></h2>
          <slot/>
          <footer><slot name="actions" :close="close"><button @click="close">OK</button></slot></footer>
        </section>
      </div>
    </transition>`,
});

new Vue({ el: '#app', data: { file: 'notes.txt', status: 'saved', asking: false } });
