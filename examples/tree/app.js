const count = item => (item.children ? item.children.reduce((sum, child) => sum + count(child), 0) : 1);

const TreeItem = {
  name: 'tree-item',
  props: { item: { type: Object, required: true } },
  data: () => ({ open: false }),
  computed: { files: vm => count(vm.item) },
  template: `
    <li role="treeitem" :data-name="item.name" :aria-expanded="item.children && String(open)">
      <button v-if="item.children" class="folder" @click="open = !open">{{ item.name }} ({{ files }})</button>
      <template v-else>{{ item.name }}</template>
      <ul v-if="open" role="group">
        <tree-item v-for="child in item.children" :key="child.name" :item="child" v-on="$listeners"/>
        <li><button class="add" @click="$emit('add', item)">New file</button></li>
      </ul>
    </li>`,
};

new Vue({
  el: '#app',
  components: { TreeItem },
  data: {
    root: {
      name: 'project',
      children: [{ name: 'src', children: [{ name: 'views', children: [] }, { name: 'main.js' }] }, { name: 'README.md' }],
    },
  },
  methods: {
    add(folder) {
      folder.children.push({ name: `file-${folder.children.length + 1}.js` });
    },
  },
});
