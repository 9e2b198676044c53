use crate::workloads::Workload;
pub fn fountain(workload: Workload) {
    crate::on_runaway::entities(workload)
}
