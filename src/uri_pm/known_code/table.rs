//! Written by tools/known-code.

use super::{URI_PM_INTERPOLATES_SETS, URI_PM_TRIMS_PORT_ZEROS, URI_PM_UNDEFINED_VALUES};

/// A digest and its quirks. The comment has the file, the sub and the first release with that code.
pub const KNOWN: &[(u64, u8)] = &[
    (0x171FBC65_CA286979, 0), // URI.pm STORABLE_freeze, 1.76
    (0xE96C1D01_BD45C7D5, 0), // URI.pm STORABLE_freeze, 5.36
    (0x6AC9508E_7EFA017B, 0), // URI.pm STORABLE_thaw, 1.76
    (0x7A447E5C_8C63BC63, 0), // URI.pm STORABLE_thaw, 5.36
    (0xE6B52D8C_BE7BC9A3, 0), // URI.pm TO_JSON, 1.76
    (0xD400A86E_EE8357A6, 0), // URI.pm _fix_uric_escape_for_host_part, 5.12
    (0xE38218C2_1186AA0A, 0), // URI.pm _fix_uric_escape_for_host_part, 5.36
    (0xAC03FEBE_CFB8BE79, 0), // URI.pm _init, 1.76
    (0xE96F9F15_1DA2DCC3, 0), // URI.pm _init, 5.36
    (0xF6061100_B724A80B, 0), // URI.pm _init_implementor, 1.76
    (0x890B503B_C8888553, 0), // URI.pm _init_implementor, 5.36
    (0x6C6B23C3_8AD23A07, 0), // URI.pm _no_scheme_ok, 1.76
    (0x1CB9FB26_728A57E7, 0), // URI.pm _no_scheme_ok, 5.36
    (0xCE4C056A_D4D88F79, 0), // URI.pm _obj_eq, 1.76
    (0x7F17DF6B_DB329096, 0), // URI.pm _scheme, 1.76
    (0xE3E82834_242D9E7D, 0), // URI.pm _scheme, 5.36
    (0x464C45A2_D8D52091, 0), // URI.pm _uric_escape, 1.76
    (0xA618C069_83814AAD, 0), // URI.pm _uric_escape, 5.12
    (0x5A4D4C42_0FD444D3, 0), // URI.pm _uric_escape, 5.36
    (0xEB6EC466_EA61E806, 0), // URI.pm abs, 1.76
    (0x986F8F0B_56722DAC, 0), // URI.pm as_iri, 1.76
    (0x19AF9698_FEA3848C, 0), // URI.pm as_iri, 5.36
    (0x7A1D8F61_D9A240CF, 0), // URI.pm as_string, 1.76
    (0x14D1AA47_1EABA489, 0), // URI.pm as_string, 5.36
    (0x9AF01A2C_485B78D8, 0), // URI.pm canonical, 1.76
    (0xD50AD8D9_AD284B4A, 0), // URI.pm canonical, 5.36
    (0x4F790F9F_5A84A3EC, 0), // URI.pm clone, 1.76
    (0x8861C2B7_9E2BCF92, 0), // URI.pm clone, 5.36
    (0xCD129D02_CB006D6A, 0), // URI.pm eq, 1.76
    (0xE4E63841_BDED8F14, 0), // URI.pm eq, 5.36
    (0xDB679711_3EF932E9, 0), // URI.pm fragment, 1.76
    (0x1E4C7F87_94E4CADF, 0), // URI.pm fragment, 5.36
    (0x0370924D_A87DAD17, 0), // URI.pm has_recognized_scheme, 1.76
    (0x50DE262A_EF44145A, 0), // URI.pm implementor, 1.76
    (0x2B05DAAB_9BA8576F, 0), // URI.pm implementor, 5.25
    (0xA7930EE9_B7904527, 0), // URI.pm implementor, 5.36
    (0x7FF5535B_89DCF11C, 0), // URI.pm new, 1.76
    (0xCCB2F321_C0049702, 0), // URI.pm new, 5.36
    (0x481DAB44_8F9D0823, 0), // URI.pm new_abs, 1.76
    (0xCBF023D2_F8112661, 0), // URI.pm new_abs, 5.36
    (0x09EC9454_EF896272, 0), // URI.pm opaque, 1.76
    (0x6AC84A06_E4636CE0, 0), // URI.pm opaque, 5.36
    (0x2DC2631A_83F14889, 0), // URI.pm path, 1.76
    (0x546F14CC_13DE6285, 0), // URI.pm rel, 1.76
    (0x46DE3D14_335EC008, 0), // URI.pm scheme, 1.76
    (0x5DEAB4AA_631AB032, 0), // URI.pm scheme, 5.36
    (0xCCCF1D7A_2DE5ABE5, 0), // URI.pm secure, 1.76
    (0x2F357C1C_CA2265B5, 0), // URI.pm secure, 5.36
    (0x918DA193_3F660C4C, 0), // URI.pm, 1.76
    (0xA5853958_52D16CD0, 0), // URI.pm, 5.12
    (0x62FE7EDF_B5556EE3, 0), // URI.pm, 5.36
    (0x7128DCFB_E0AB37F9, 0), // URI/Escape.pm _fail_hi, 1.76
    (0xAB83A774_B242507B, 0), // URI/Escape.pm _fail_hi, 5.36
    (0xFDD7D7A8_59767932, 0), // URI/Escape.pm escape_char, 1.76
    (0x051DE284_5ED85F4F, 0), // URI/Escape.pm escape_char, 5.36
    (0x9BA0DAFA_8E252128, URI_PM_INTERPOLATES_SETS), // URI/Escape.pm uri_escape, 1.76
    (0x5A6D29BB_8E7652D9, 0), // URI/Escape.pm uri_escape, 5.13
    (0xC5444262_1698E7FF, 0), // URI/Escape.pm uri_escape, 5.14
    (0x340B703D_5202E210, 0), // URI/Escape.pm uri_escape, 5.15
    (0xA257577F_48043E06, 0), // URI/Escape.pm uri_escape, 5.36
    (0x9E3850B9_50450FBB, 0), // URI/Escape.pm uri_escape_utf8, 1.76
    (0x04CBD0B6_B4F1AB51, 0), // URI/Escape.pm uri_unescape, 1.76
    (0xDEA640F7_3507CD05, 0), // URI/Escape.pm, 1.76
    (0x393B956E_F2D8700D, 0), // URI/Escape.pm, 5.36
    (0xB62711CD_19C666FD, 0), // URI/QueryParam.pm URI::_query::query_form_hash, 1.76
    (0xF05DD2F2_4416BDBB, 0), // URI/QueryParam.pm URI::_query::query_param, 1.76
    (0x3EAA2805_F1C4239C, 0), // URI/QueryParam.pm URI::_query::query_param_append, 1.76
    (0xB28042D7_AEBAFCD3, 0), // URI/QueryParam.pm URI::_query::query_param_delete, 1.76
    (0x1FF95363_CBDFA7F5, 0), // URI/QueryParam.pm, 1.76
    (0x15B0E4E0_DCC0F4C6, 0), // URI/Split.pm uri_join, 1.76
    (0x415458B1_F140BED4, 0), // URI/Split.pm uri_join, 5.36
    (0x5B675255_D400F09A, 0), // URI/Split.pm uri_split, 1.76
    (0x74CA5F0D_BDE018BC, 0), // URI/Split.pm uri_split, 5.36
    (0xE421B071_91BFE2C3, 0), // URI/Split.pm, 1.76
    (0x0705ACAD_6C5DB45F, 0), // URI/URL.pm URI::mailto::authority, 1.76
    (0x18370F0E_2385BBD2, 0), // URI/URL.pm _try, 1.76
    (0x77C82D7B_0CFCE8CC, 0), // URI/URL.pm _try, 5.36
    (0x62BD006C_120709A8, 0), // URI/URL.pm abs, 1.76
    (0xB28B4F38_E9DE461E, 0), // URI/URL.pm abs, 5.36
    (0xA14E0FB6_C02B5F78, 0), // URI/URL.pm address, 1.76
    (0x4CB8D13C_0540BCEE, 0), // URI/URL.pm address, 5.36
    (0x55042DD7_FB1F0C28, 0), // URI/URL.pm article, 1.76
    (0x26F1C18F_9BE21F03, 0), // URI/URL.pm crack, 1.76
    (0x2318B27B_D625560C, 0), // URI/URL.pm crack, 5.36
    (0x588B6AAE_971D0928, 0), // URI/URL.pm dos_path, 1.76
    (0x88E31C97_A63492B2, 0), // URI/URL.pm dos_path, 5.36
    (0x037A52C2_63575603, 0), // URI/URL.pm encoded822addr, 1.76
    (0xF8A055D3_6499AE03, 0), // URI/URL.pm encoded822addr, 5.36
    (0xBACD7340_C1C2B806, 0), // URI/URL.pm eparams, 1.76
    (0x1F9263A9_7F62D09A, 0), // URI/URL.pm eparams, 5.36
    (0xBF885EF9_12C8D1E7, 0), // URI/URL.pm epath, 1.76
    (0x59DFC012_3BFBBD59, 0), // URI/URL.pm epath, 5.36
    (0x53A50305_4DBE5E3F, 0), // URI/URL.pm frag, 1.76
    (0x35398FC7_FA9D43AF, 0), // URI/URL.pm frag, 5.36
    (0xFF385E29_04D3402D, 0), // URI/URL.pm full_path, 1.76
    (0x95E4073F_F50A7E43, 0), // URI/URL.pm full_path, 5.36
    (0x37807ABA_3F05760F, 0), // URI/URL.pm groupart, 1.76
    (0x20ADEC69_79FCC04A, 0), // URI/URL.pm keywords, 1.76
    (0x0694EF78_7E9FB69E, 0), // URI/URL.pm local_path, 1.76
    (0x71B5EB94_0311ACDC, 0), // URI/URL.pm mac_path, 1.76
    (0xF3F885D1_41D1E9AE, 0), // URI/URL.pm mac_path, 5.36
    (0x89D6090D_A85E594B, 0), // URI/URL.pm netloc, 1.76
    (0x4DEEEE61_264EFDBD, 0), // URI/URL.pm netloc, 5.36
    (0x0FEAAA36_B185AE2D, 0), // URI/URL.pm new, 1.76
    (0x28206E22_FA4C4E8B, 0), // URI/URL.pm new, 5.36
    (0xC29370E0_9B33039D, 0), // URI/URL.pm newlocal, 1.76
    (0x30E7BBB4_61BE938F, 0), // URI/URL.pm newlocal, 5.36
    (0xFC164AE0_5B5CA84E, 0), // URI/URL.pm params, 1.76
    (0x3F07B837_4D105F62, 0), // URI/URL.pm path, 1.76
    (0x891E22BE_0DC79C1A, 0), // URI/URL.pm path, 5.36
    (0xA828866E_CB290DD5, 0), // URI/URL.pm path_components, 1.76
    (0xE97C35DB_9BD3EC3E, 0), // URI/URL.pm print_on, 1.76
    (0x15A302F3_726DAA14, 0), // URI/URL.pm print_on, 5.36
    (0x1881BE42_7126DE13, 0), // URI/URL.pm query, 1.76
    (0xD1CF9D1B_85479C39, 0), // URI/URL.pm query, 5.36
    (0xABB04413_F54FB695, 0), // URI/URL.pm strict, 1.76
    (0x33D2BD1E_1C2A5AB3, 0), // URI/URL.pm strict, 5.36
    (0x93DC86C2_4903E6F8, 0), // URI/URL.pm unix_path, 1.76
    (0xF4979A96_0455B6A3, 0), // URI/URL.pm url, 1.76
    (0x172EFFC2_35D2BF78, 0), // URI/URL.pm vms_path, 1.76
    (0xED9EF7D2_8BDB1062, 0), // URI/URL.pm vms_path, 5.36
    (0xE7D7C8C4_8ACB2483, 0), // URI/URL.pm, 1.76
    (0xF50EB752_DD0A0DC3, 0), // URI/URL.pm, 5.36
    (0xAD1703BB_9BB8050C, 0), // URI/WithBase.pm AUTOLOAD, 1.76
    (0xD582B3F2_18BC142C, 0), // URI/WithBase.pm AUTOLOAD, 5.36
    (0x3376FC30_A87E1318, 0), // URI/WithBase.pm _init, 1.76
    (0xBA817ED3_A66EC014, 0), // URI/WithBase.pm _init, 5.36
    (0x347BC7B7_F91DFD3F, 0), // URI/WithBase.pm abs, 1.76
    (0x910BC197_D5BA56E1, 0), // URI/WithBase.pm abs, 5.36
    (0xD4DED997_D3295970, 0), // URI/WithBase.pm as_string, 1.76
    (0xEDA4C7A4_F8E6C513, 0), // URI/WithBase.pm base, 1.76
    (0x552E142B_012B8DB5, 0), // URI/WithBase.pm base, 5.36
    (0xF28AC283_494E210D, 0), // URI/WithBase.pm can, 1.76
    (0x725644A0_A29BA754, 0), // URI/WithBase.pm can, 5.36
    (0x22865D1F_B705D151, 0), // URI/WithBase.pm clone, 1.76
    (0x34208302_C3C08407, 0), // URI/WithBase.pm clone, 5.36
    (0x373CBB69_FA96B8AC, 0), // URI/WithBase.pm eq, 1.76
    (0x3B5D586B_76B060AA, 0), // URI/WithBase.pm eq, 5.36
    (0xCE4A7C7F_984F70D8, 0), // URI/WithBase.pm new, 1.76
    (0x43C3B6DA_075B7F58, 0), // URI/WithBase.pm new, 5.36
    (0x2329226F_E4F0B729, 0), // URI/WithBase.pm new_abs, 1.76
    (0xE06270F4_DA00E231, 0), // URI/WithBase.pm new_abs, 5.36
    (0x034CAA0D_AE21366D, 0), // URI/WithBase.pm rel, 1.76
    (0x25840A95_7BFC0E77, 0), // URI/WithBase.pm rel, 5.36
    (0xC588C40F_F93C0108, 0), // URI/WithBase.pm, 1.76
    (0xB0A19E6E_C61DA757, 0), // URI/WithBase.pm, 5.06
    (0x51C708F7_453BC8FC, 0), // URI/WithBase.pm, 5.36
    (0xA097D234_D0E4BFC2, 0), // URI/_generic.pm _check_path, 1.76
    (0x3B334C29_71957244, 0), // URI/_generic.pm _check_path, 5.36
    (0x35EABB09_8CA1FD16, 0), // URI/_generic.pm _looks_like_raw_ip6_address, 5.12
    (0x91C7E0F8_4EED40C4, 0), // URI/_generic.pm _looks_like_raw_ip6_address, 5.36
    (0xF421DA0D_E2F55100, 0), // URI/_generic.pm _no_scheme_ok, 1.76
    (0x5DCAE64A_670F842E, 0), // URI/_generic.pm _no_scheme_ok, 5.36
    (0x2C75733D_411E8055, 0), // URI/_generic.pm _split_segment, 1.76
    (0x834F3D92_061E9F97, 0), // URI/_generic.pm _split_segment, 5.36
    (0xBF38EF11_2E7DF15E, 0), // URI/_generic.pm abs, 1.76
    (0xB1554828_07115468, 0), // URI/_generic.pm abs, 5.36
    (0x30B173A5_40155740, 0), // URI/_generic.pm authority, 1.76
    (0x3232B80B_0FC2FE5D, 0), // URI/_generic.pm authority, 5.12
    (0x5B218B34_63BD72DF, 0), // URI/_generic.pm authority, 5.36
    (0x3AC179E9_B5C5C599, 0), // URI/_generic.pm path, 1.76
    (0x1112CEBA_D6669FBF, 0), // URI/_generic.pm path, 5.36
    (0xE862B30B_1AB1F000, 0), // URI/_generic.pm path_query, 1.76
    (0xC748B3D6_8D13DB06, 0), // URI/_generic.pm path_query, 5.36
    (0xA9FAB67C_11E9CBC7, 0), // URI/_generic.pm path_segments, 1.76
    (0x162D9CC4_77E4575D, 0), // URI/_generic.pm path_segments, 5.36
    (0xB6137471_DC1A2F25, 0), // URI/_generic.pm rel, 1.76
    (0x1A38A8F7_512F426C, 0), // URI/_generic.pm rel, 5.36
    (0xBFE05991_C70127B0, 0), // URI/_generic.pm, 1.76
    (0xD7F261DA_3D3B76A3, 0), // URI/_generic.pm, 5.12
    (0x5CB392BE_CA286DC2, 0), // URI/_generic.pm, 5.36
    (0x14739CDE_C48715DF, 0), // URI/_query.pm _is_array, 5.28
    (0x4D1A99E0_A0CBCAD5, 0), // URI/_query.pm _is_array, 5.36
    (0x083AB67E_90EEF399, 0), // URI/_query.pm equery, 1.76
    (0x129C477A_A089C491, 0), // URI/_query.pm query, 1.76
    (0x7965A52A_5B990F5B, 0), // URI/_query.pm query, 5.36
    (0x32D1A4C8_156702C9, 0), // URI/_query.pm query_form, 1.76
    (0x775F0CE4_674E4EA6, URI_PM_UNDEFINED_VALUES), // URI/_query.pm query_form, 5.19
    (0x8FC4E963_6C2AD180, URI_PM_UNDEFINED_VALUES), // URI/_query.pm query_form, 5.28
    (0x9C0F6060_93D35294, URI_PM_UNDEFINED_VALUES), // URI/_query.pm query_form, 5.36
    (0xA592C99B_9E945C6E, 0), // URI/_query.pm query_form_hash, 5.16
    (0x8F661CEE_1C2764E5, 0), // URI/_query.pm query_form_hash, 5.28
    (0xBF8C4C4C_2D19CA43, 0), // URI/_query.pm query_form_hash, 5.36
    (0xD9AAE05A_8BBF6E18, 0), // URI/_query.pm query_keywords, 1.76
    (0x6DEE2474_FA9F4BF3, 0), // URI/_query.pm query_keywords, 5.28
    (0xEB9DBFE3_4F6A69E9, 0), // URI/_query.pm query_keywords, 5.36
    (0xBEA7523D_C6441CBC, 0), // URI/_query.pm query_param, 5.16
    (0x98352537_A672C01F, 0), // URI/_query.pm query_param, 5.28
    (0x3FAB36AD_738C7239, 0), // URI/_query.pm query_param, 5.36
    (0x216D6F07_BDDD8291, 0), // URI/_query.pm query_param_append, 5.16
    (0xC9B9794C_DF611569, 0), // URI/_query.pm query_param_append, 5.28
    (0x9C9D940E_0E7BBA7D, 0), // URI/_query.pm query_param_append, 5.36
    (0x027F3F7F_E7F45C82, 0), // URI/_query.pm query_param_delete, 5.16
    (0xF65D4831_34CA22B4, 0), // URI/_query.pm query_param_delete, 5.36
    (0x1E2F651B_C2C475A0, 0), // URI/_query.pm, 1.76
    (0x409EDC71_32F05F1B, 0), // URI/_query.pm, 5.36
    (0x8A171B40_1E338FA1, 0), // URI/_server.pm _host_escape, 1.76
    (0x5782464D_0B9243E8, 0), // URI/_server.pm _host_escape, 5.12
    (0x170ED883_CA5D7698, 0), // URI/_server.pm _host_escape, 5.36
    (0xD3307718_9481ECF0, 0), // URI/_server.pm _port, 1.76
    (0xED24FF25_28536AEA, 0), // URI/_server.pm _port, 5.36
    (0xCC5F580B_015A14FF, 0), // URI/_server.pm _uric_escape, 1.76
    (0xAEB928C9_ED277C25, 0), // URI/_server.pm _uric_escape, 5.36
    (0x2A4CD189_9425148F, 0), // URI/_server.pm as_iri, 1.76
    (0xE6DC3849_B3721A09, 0), // URI/_server.pm as_iri, 5.36
    (0x559F50B3_CB6F682E, 0), // URI/_server.pm canonical, 1.76
    (0x76FFC5D3_78F7FE92, URI_PM_TRIMS_PORT_ZEROS), // URI/_server.pm canonical, 5.35
    (0x34A898ED_12385AFC, URI_PM_TRIMS_PORT_ZEROS), // URI/_server.pm canonical, 5.36
    (0xDAEECCCB_43CC312F, 0), // URI/_server.pm default_port, 1.76
    (0xD421201D_16C7068B, 0), // URI/_server.pm default_port, 5.36
    (0x4EB88DBA_34AFEDD0, 0), // URI/_server.pm host, 1.76
    (0x284D3379_558FB25C, 0), // URI/_server.pm host, 5.36
    (0x5C1F9738_3290E3EF, 0), // URI/_server.pm host_port, 1.76
    (0xA2DBA104_88C2C735, 0), // URI/_server.pm host_port, 5.36
    (0xF6D352C7_53500937, 0), // URI/_server.pm ihost, 1.76
    (0x232BF121_D2001307, 0), // URI/_server.pm ihost, 5.36
    (0xA224CE38_F97C26AC, 0), // URI/_server.pm port, 1.76
    (0xF13ECFEB_A6B9F49A, 0), // URI/_server.pm port, 5.36
    (0x7DCCB554_AE1832D5, 0), // URI/_server.pm userinfo, 1.76
    (0x313B543C_7CD8A21A, 0), // URI/_server.pm userinfo, 5.12
    (0xFE3F65CB_75799CBA, 0), // URI/_server.pm userinfo, 5.36
    (0xBBB3F91F_D180F819, 0), // URI/_server.pm, 1.76
    (0xCF691581_5F5B383A, 0), // URI/file/Unix.pm _file_extract_path, 1.76
    (0xE30FFA4A_60F23A6C, 0), // URI/file/Unix.pm _file_extract_path, 5.36
    (0x818056AA_627ECB72, 0), // URI/file/Unix.pm _file_is_absolute, 1.76
    (0x131B7547_F5C43AE4, 0), // URI/file/Unix.pm _file_is_absolute, 5.36
    (0xBC7B2631_3AED0527, 0), // URI/file/Unix.pm file, 1.76
    (0xEC60FCEB_AEC23DD5, 0), // URI/file/Unix.pm file, 5.36
    (0x07766B3F_44C25FC0, 0), // URI/file/Unix.pm, 1.76
    (0x38178340_893BE161, 0), // URI/http.pm canonical, 1.76
    (0x7810A091_2D5884B1, 0), // URI/http.pm canonical, 5.36
    (0x47B4E3E5_F059826D, 0), // URI/http.pm default_port, 1.76
    (0x311A9644_E56E082D, 0), // URI/http.pm default_port, 5.36
    (0x2213F392_59E74346, 0), // URI/http.pm, 1.76
];
