package joinlab.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import joinlab.relation.JoinType;
import org.junit.jupiter.api.Test;

class DrawnShapesTest {
  @Test
  void everyShapeIsAValidWorkloadAndAllKindsOccur() {
    Set<String> types = new HashSet<>();
    Set<Workload> workloads = new HashSet<>();
    for (int number = 1; number <= 300; number++) {
      Map<String, String> fields = new HashMap<>(DrawnShapes.shape(9, number, 1));
      types.add(fields.remove("type"));
      fields.put("seed", fields.remove("workload.seed"));
      workloads.add(Workload.of(fields));
    }
    assertThat(types).hasSize(JoinType.values().length);
    assertThat(workloads)
        .hasSize(300)
        .extracting(workload -> workload.fields().get("keys"))
        .contains("dense", "scattered", "text", "composite");
  }

  @Test
  void theSeedAloneDecides() {
    assertThat(DrawnShapes.shape(1, 5, 1))
        .isEqualTo(DrawnShapes.shape(1, 5, 1))
        .isNotEqualTo(DrawnShapes.shape(2, 5, 1));
  }
}
