<?xml version="1.0"?>
<!-- A six-joint arm with a parallel gripper, made of primitives. It stands straight up at zero. -->
<robot name="Heron">
  <link name="base">
    <collision>
      <origin xyz="0 0 0.009"/>
      <geometry><box size="0.22 0.22 0.018"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.057"/>
      <geometry><cylinder radius="0.082" length="0.078"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.103"/>
      <geometry><cylinder radius="0.085" length="0.014"/></geometry>
    </collision>
  </link>

  <joint name="waist" type="revolute">
    <parent link="base"/>
    <child link="turret"/>
    <origin xyz="0 0 0.11"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3.0543" upper="3.0543" effort="150" velocity="2"/>
  </joint>
  <link name="turret">
    <collision>
      <origin xyz="0 0 0.055"/>
      <geometry><cylinder radius="0.072" length="0.11"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 -0.004 0.11" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.074" length="0.148"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 -0.083 0.11" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.06" length="0.01"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.075 0.11" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.064" length="0.01"/></geometry>
    </collision>
  </link>

  <joint name="shoulder" type="revolute">
    <parent link="turret"/>
    <child link="upper_arm"/>
    <origin xyz="0 0 0.11"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.0071" upper="2.0071" effort="150" velocity="2"/>
  </joint>
  <link name="upper_arm">
    <collision>
      <origin xyz="0 0.136 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.07" length="0.112"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.197 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.057" length="0.01"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.136 0.21"/>
      <geometry><cylinder radius="0.048" length="0.42"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.136 0.42" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.061" length="0.104"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.193 0.42" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.049" length="0.01"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.078 0.42" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.052" length="0.012"/></geometry>
    </collision>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/>
    <child link="elbow_housing"/>
    <origin xyz="0 0 0.42"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.7925" upper="2.7925" effort="100" velocity="2"/>
  </joint>
  <link name="elbow_housing">
    <collision>
      <origin xyz="0 0.01 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.059" length="0.124"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 -0.057 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.047" length="0.01"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.085"/>
      <geometry><cylinder radius="0.044" length="0.17"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.176"/>
      <geometry><cylinder radius="0.047" length="0.012"/></geometry>
    </collision>
  </link>

  <joint name="forearm_roll" type="revolute">
    <parent link="elbow_housing"/>
    <child link="forearm"/>
    <origin xyz="0 0 0.182"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3.0543" upper="3.0543" effort="30" velocity="2"/>
  </joint>
  <link name="forearm">
    <collision>
      <origin xyz="0 0 0.099"/>
      <geometry><cylinder radius="0.037" length="0.198"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.198"/>
      <geometry><sphere radius="0.054"/></geometry>
    </collision>
  </link>

  <joint name="wrist_pitch" type="revolute">
    <parent link="forearm"/>
    <child link="wrist"/>
    <origin xyz="0 0 0.198"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.0071" upper="2.0071" effort="30" velocity="2"/>
  </joint>
  <link name="wrist">
    <collision>
      <origin xyz="0 0 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.04" length="0.104"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 -0.056 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.032" length="0.008"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.056 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.032" length="0.008"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.044"/>
      <geometry><cylinder radius="0.034" length="0.088"/></geometry>
    </collision>
  </link>

  <joint name="wrist_roll" type="revolute">
    <parent link="wrist"/>
    <child link="hand"/>
    <origin xyz="0 0 0.088"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3.0543" upper="3.0543" effort="30" velocity="2"/>
  </joint>
  <link name="hand">
    <collision>
      <origin xyz="0 0 0.006"/>
      <geometry><cylinder radius="0.039" length="0.012"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.032"/>
      <geometry><box size="0.052 0.124 0.04"/></geometry>
    </collision>
  </link>

  <joint name="gripper" type="prismatic">
    <parent link="hand"/>
    <child link="left_finger"/>
    <origin xyz="0 0 0.052"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.04" effort="40" velocity="0.1"/>
  </joint>
  <link name="left_finger">
    <collision>
      <origin xyz="0 0.012 0.017"/>
      <geometry><box size="0.026 0.016 0.034"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.005 0.052"/>
      <geometry><box size="0.02 0.01 0.056"/></geometry>
    </collision>
  </link>

  <joint name="gripper_mirror" type="prismatic">
    <parent link="hand"/>
    <child link="right_finger"/>
    <origin xyz="0 0 0.052"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.04" effort="40" velocity="0.1"/>
    <mimic joint="gripper"/>
  </joint>
  <link name="right_finger">
    <collision>
      <origin xyz="0 -0.012 0.017"/>
      <geometry><box size="0.026 0.016 0.034"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 -0.005 0.052"/>
      <geometry><box size="0.02 0.01 0.056"/></geometry>
    </collision>
  </link>

  <joint name="tool_mount" type="fixed">
    <parent link="hand"/>
    <child link="tool"/>
    <origin xyz="0 0 0.125"/>
  </joint>
  <link name="tool"/>
</robot>
