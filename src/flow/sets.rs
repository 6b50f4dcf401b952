//! Disjoint sets of nodes, each named by one of its members.

pub struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        let parents = (0..count).collect();
        Self { parents }
    }

    pub fn find(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    /// Takes the names of two sets. The union goes by `kept`.
    pub fn merge(&mut self, merged: usize, kept: usize) {
        self.parents[merged] = kept;
    }

    /// The union goes by the lower name. Returns whether the two were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.merge(a.max(b), a.min(b));
        a != b
    }
}
